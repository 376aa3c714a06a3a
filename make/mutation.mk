.PHONY: mutation probes

mutation: $(PRODUCT) $(ORACLES) ## Compare the validator with spirv-val on 50,000 mutants (ARGS=--help lists the options)
	PYTHONPATH=tests $(BIN)/python -m support.mutation $(ARGS)

probes: $(PRODUCT) $(ORACLES) ## Compare the validator with spirv-val on generated modules (ARGS=--help lists the options)
	PYTHONPATH=tests $(BIN)/python -m support.mutation.probes $(ARGS)
