PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: lab test check tour chapters

lab: $(VENV)/.kit
	$(BIN)/rulesbook lab $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile $(ARGS)

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

tour: $(VENV)/.dev
	TOUR=screenshots $(BIN)/pytest tests/browser/test_chapters.py

chapters: $(VENV)/.dev
	$(BIN)/python tools/chapters.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.kit: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
