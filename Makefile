PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --editable

.PHONY: demo test test-slow lint bench compiled

demo: .venv/demo-installed
	$(BIN)/stand demo

test: compiled
	$(BIN)/python -m pytest --numprocesses=auto --dist=loadfile -m "not slow"

test-slow: compiled
	$(BIN)/python -m pytest --numprocesses=auto --dist=loadfile -m slow

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-installed
	$(BIN)/python benchmarks/targets.py $(STAND_TEST_DATA) --short

# The tests start hundreds of processes, and Python may have been told to keep no bytecode.
compiled: .venv/dev-installed
	$(BIN)/python -m compileall -q stand plugins

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/demo-installed: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) ".[demo]"
	touch $@

.venv/dev-installed: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) ".[demo,dask,formats,notebook,dev]"
	touch $@
