.PHONY: rule-docs

rule-docs: $(TOOLS) ## Rewrite the tables in docs/validation.md from the validator's rules
	PYTHONPATH=src $(BIN)/python tools/generate_rule_docs.py
