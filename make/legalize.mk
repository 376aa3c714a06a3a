.PHONY: test-legalize
test-legalize: $(PRODUCT) $(TOOLS) $(ORACLES) ## Legalize 1,500 random pointer programs and run them on lavapipe
	$(BIN)/python -m pytest -q tests/legalize/many_programs.py

.PHONY: test-graphs
test-graphs: $(PRODUCT) $(TOOLS) $(ORACLES) ## Restructure 2,500 random graphs and run them on lavapipe
	$(BIN)/python -m pytest -q tests/legalize/many_graphs.py
