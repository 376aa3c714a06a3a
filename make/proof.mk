.PHONY: test-proofs test-faults

test-proofs: $(PRODUCT) $(ORACLES) ## Prove the outputs of the modules in DIR=..., and list those that can't be
	PYTHONPATH=tests $(BIN)/python -m support.proving outputs $(DIR) $(ARGS)

test-faults: $(PRODUCT) $(ORACLES) ## Plant 5,000 faults in the modules in DIR=..., and more in generated programs
	PYTHONPATH=tests $(BIN)/python -m support.proving faults $(DIR) $(ARGS)
	PYTHONPATH=tests $(BIN)/python -m support.proving generated
