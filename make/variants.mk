.PHONY: fuzz-variants

fuzz-variants: $(PRODUCT) $(ORACLES) ## Specialize 2,000 generated ubershaders, and run their variants on lavapipe
	PYTHONPATH=tests $(BIN)/python -m support.generators.variantgen $(ARGS)
