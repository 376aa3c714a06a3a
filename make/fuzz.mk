.PHONY: fuzz fuzz-compiled

ATHERIS := $(VENV)/atheris.stamp

fuzz: $(ATHERIS) $(ORACLES) ## Fuzz the readers and the pipeline with atheris for 20 minutes (ARGS=--help lists the options)
	PYTHONPATH=src:tests $(BIN)/python -m support.fuzzing $(ARGS)

fuzz-compiled: $(PRODUCT) $(ORACLES) ## Fuzz the compiled build, without coverage guidance
	PYTHONPATH=tests $(BIN)/python -m support.fuzzing --unguided $(ARGS)

$(ATHERIS): | $(BIN)/python
	$(BIN)/python -m pip install --quiet atheris==3.0.0
	@touch $@
