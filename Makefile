PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: docs demo test lint reference-test install

demo: install
	$(BIN)/fundcast demo

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not reference"

reference-test: install
	$(BIN)/pytest -n auto --maxprocesses 2 -m reference

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: install
	$(BIN)/python -m startup_assets.reference docs

install: $(VENV)/installed

# Without bytecode, every command starts three to five times slower.
$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --editable ".[dev]"
	touch $@
