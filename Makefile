# `make help` lists the targets. Everything that they install goes into .venv/ and .oracles/.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
SOURCES := $(shell find src/spirula -name __pycache__ -prune -o -type f -print)
QUICK := $(foreach job,optimize legalize reflect,tests/$(job)/test_cases.py::test_case) tests/test_guides.py::test_tour

# Prerequisites for targets here and in make/*.mk.
PRODUCT := $(VENV)/product.stamp
TOOLS := $(VENV)/tools.stamp
ORACLES := $(if $(SPIRV_TOOLS_PREFIX),,.oracles/installed.stamp)

# A path to the source would hide the compiled build.
unexport PYTHONPATH

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help install oracles demo test quick tour lint bench dist clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

install: $(PRODUCT) ## Compile Spirula and install it in .venv

oracles: $(ORACLES) ## Install SPIRV-Tools, glslang and lavapipe in .oracles

demo: $(PRODUCT) ## Build the example shaders, and show what changed
	@$(BIN)/python examples/demo.py out/demo

test: lint $(PRODUCT) $(ORACLES) ## Lint, then test the compiled build (ARGS go to pytest)
	$(BIN)/python -m pytest -q -n auto --dist loadfile --require-compiled $(ARGS)

quick: $(TOOLS) $(ORACLES) ## Test the cases and the tour without compiling (ONLY=word chooses; ARGS replace them)
	PYTHONPATH=$(CURDIR)/src $(BIN)/python -m pytest -q $(or $(ARGS),$(QUICK)) $(if $(ONLY),-k '$(ONLY)')

tour: $(TOOLS) ## Renew the listings in docs/tour.md
	PYTHONPATH=src $(BIN)/python tools/generate_tour.py

lint: $(TOOLS) ## Run ruff, mypy --strict and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=src $(BIN)/lint-imports --no-logo

bench: $(PRODUCT) $(ORACLES) ## Measure against SPIRV-Tools (ARGS=--help lists the options)
	PYTHONPATH=tests $(BIN)/python -m bench $(ARGS)

dist: $(TOOLS) ## Build an sdist and a wheel in dist/
	$(BIN)/python -m build

clean: ## Remove what the targets installed and built
	rm -rf $(VENV) .oracles build dist out src/*.egg-info

# An older pip writes launchers that import `re`, which costs half an interpreter start.
$(BIN)/python:
	$(PYTHON) -m venv --upgrade-deps $(VENV)

$(PRODUCT): $(SOURCES) setup.py pyproject.toml | $(BIN)/python
	@echo "Compiling Spirula; this takes a few minutes."
	$(BIN)/python -m pip install --quiet --force-reinstall .
	@touch $@

$(TOOLS): requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r $<
	@touch $@

.oracles/installed.stamp: tools/install_oracles.py | $(TOOLS)
	$(BIN)/python $< .oracles
	@touch $@

include $(wildcard make/*.mk)
