.PHONY: test-legalize
test-legalize: $(PRODUCT) $(TOOLS) $(ORACLES) ## Legalize 1,500 random pointer programs and run them on lavapipe
	$(BIN)/python -m pytest -q tests/legalize/many_programs.py
