.PHONY: test-rewrites

test-rewrites: $(PRODUCT) $(ORACLES) ## Compare each rewrite with spirv-opt's on the modules in DIR=..., also on lavapipe
	PYTHONPATH=tests $(BIN)/python -m support.scenes $(DIR) $(ARGS)
