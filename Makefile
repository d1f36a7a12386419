PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: lab test check tour chapters

lab: $(VENV)/.kit
	$(BIN)/rulesbook lab --allow-root $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile $(ARGS)

check: $(VENV)/.dev widgets/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix widgets run --silent check

tour: $(VENV)/.dev
	TOUR=screenshots $(BIN)/pytest tests/browser/test_chapters.py tests/browser/test_keeping.py

chapters: $(VENV)/.dev
	$(BIN)/python tools/chapters.py

widgets/node_modules: widgets/package.json
	npm --prefix widgets install --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.kit: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
