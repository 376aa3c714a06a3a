.PHONY: test-lanes

test-lanes: $(PRODUCT) $(ORACLES) ## Build 3,000 generated programs for many invocations, and run them on lavapipe
	PYTHONPATH=tests $(BIN)/python -m support.generators.lanegen $(ARGS)
