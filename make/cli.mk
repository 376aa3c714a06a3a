.PHONY: command-docs test-report test-shells

command-docs: $(TOOLS) ## Rewrite the flag tables in docs/ from the commands' declarations
	PYTHONPATH=src $(BIN)/python tools/generate_command_docs.py

test-report: $(PRODUCT) $(TOOLS) $(ORACLES) ## Open build reports in headless Chromium (needs chromium)
	$(BIN)/python -m pytest -q tests/cli/browser.py

test-shells: $(PRODUCT) $(TOOLS) $(ORACLES) ## Try completion in zsh and fish (needs both)
	$(BIN)/python -m pytest -q tests/cli/shells.py
