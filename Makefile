PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
SOURCES = pyproject.toml README.md compiler grammar dsl cardsets
OPT_LEVEL ?= 2
DIRECT_CALLS = -fvisibility=hidden -fno-plt

.PHONY: demo test lint bench fast plain c-compiler

demo: $(VENV)/.installed
	$(BIN)/kickdoor check classic
	$(BIN)/kickdoor play classic --humans 0 --seed 1

test: $(VENV)/.developing
	$(BIN)/pytest -q -n auto --dist worksteal

bench: $(VENV)/.installed
	$(BIN)/pip install -q "kickdoor[bench]"
	$(BIN)/python tools/benchmark.py

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/kickdoor fmt --check cardsets dsl/editions
	$(BIN)/lint-imports

# mypyc builds in place, and what it left here would hide later edits, so it gets a copy.
# With .developing gone, `test` and `lint` first go back to the source that they are to judge.
fast: c-compiler $(VENV)/.installed
	@echo "Compiling the runtime and the bots. This takes a few minutes."
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && \
	tar -cf - --exclude __pycache__ $(SOURCES) | tar -xf - -C "$$copy" && \
	sed 's/opt_level = "2"/opt_level = "$(OPT_LEVEL)"/' pyproject.toml > "$$copy/pyproject.toml" && \
	CC="$(CC)" CPPFLAGS="$(CPPFLAGS) $(DIRECT_CALLS)" \
	HATCH_BUILD_HOOK_ENABLE_MYPYC=true $(BIN)/pip install -q "$$copy"
	rm -f $(VENV)/.developing
	$(BIN)/kickdoor --version

plain: $(VENV)/.installed
	$(BIN)/pip install -q -e .
	$(BIN)/kickdoor --version

c-compiler:
	@$(CC) --version >/dev/null 2>&1 || { \
	echo "make fast needs a C compiler, and '$(CC)' does not run. Install gcc or clang," \
	"or name yours with CC=. Everything else works without one." >&2; exit 1; }

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e ".[all]"
	touch $@

$(VENV)/.developing: $(VENV)/.installed
	$(BIN)/pip install -q -e ".[all,dev]"
	touch $@
