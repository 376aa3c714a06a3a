.PHONY: test-run test-verify

test-run: $(PRODUCT) $(ORACLES) ## Interpret 500 generated pointer programs of each level
	PYTHONPATH=tests $(BIN)/python -m support.differences pointers

test-verify: $(PRODUCT) $(ORACLES) ## Try verify on the modules in DIR=...: against spirv-opt, on mutants and in build
	PYTHONPATH=tests $(BIN)/python -m support.differences peer $(DIR) $(ARGS)
	PYTHONPATH=tests $(BIN)/python -m support.differences mutants $(DIR) $(ARGS)
	PYTHONPATH=tests $(BIN)/python -m support.differences build $(DIR) $(ARGS)
