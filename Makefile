PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint bench

demo: $(VENV)/.installed
	$(BIN)/kickdoor check classic
	$(BIN)/kickdoor play classic --humans 0 --seed 1

test: $(VENV)/.developing
	$(BIN)/pytest -q -n auto --dist worksteal

bench: $(VENV)/.installed
	$(BIN)/pip install -q -e ".[bench]"
	$(BIN)/python tools/benchmark.py

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/kickdoor fmt --check cardsets dsl/editions
	$(BIN)/lint-imports

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e ".[all]"
	touch $@

$(VENV)/.developing: $(VENV)/.installed
	$(BIN)/pip install -q -e ".[all,dev]"
	touch $@
