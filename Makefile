# Each target sets up what it needs in .venv. Only Python 3.11+ is assumed.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test test-postgres lint test-wheel bench

demo: $(VENV)/.app
	@$(BIN)/bayeslab demo $(if $(PORT),--port $(PORT))

test: $(VENV)/.dev
	$(BIN)/python -m pytest $(ARGS)

test-postgres: $(VENV)/.dev
	sh .ci/with-postgres $(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	BAYESLAB_DATA_DIR=$(VENV)/data DATABASE_URL= $(BIN)/mypy
	BAYESLAB_DATA_DIR=$(VENV)/data DATABASE_URL= $(BIN)/python manage.py makemigrations --check --dry-run

test-wheel: $(VENV)/.dev
	$(BIN)/python -m tests.installed

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench $(if $(JSON),--json $(JSON)) $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("BayesLab needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.app
