.PHONY: fuzz-invariance fuzz-optimizer prove-rules

OPTFUZZ = PYTHONPATH=tests $(BIN)/python -m support.optfuzz

fuzz-optimizer: $(PRODUCT) $(ORACLES) ## Check the optimizer on lavapipe with 1,000 generated programs of each kind
	for kind in cfg glsl calls loops "cfg --peer" "glsl --peer" kernel composites level0 level1 level2 level3; do $(OPTFUZZ) $$kind $(ARGS) || exit 1; done

fuzz-invariance: $(PRODUCT) $(ORACLES) ## Draw 200 generated pairs of shaders that share an invariant expression
	PYTHONPATH=tests $(BIN)/python -m support.generators.invariantgen $(ARGS)

prove-rules: $(PRODUCT) $(TOOLS) ## Prove the rewrite rules at every width, and list those that the solver can't finish
	PYTHONPATH=tests $(BIN)/python -m support.proofs
