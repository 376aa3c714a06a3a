.PHONY: test-packaging

test-packaging: $(TOOLS) ## Install from an sdist, a wheel and a git URL, and run each outside the checkout
	$(BIN)/python -m pytest -q tests/packaging/installs.py
