# Each target sets up what it needs in .venv. Only Python 3.14+ is assumed.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
VENV ?= .venv
BIN = $(VENV)/bin
# JOBS=0 runs the tests in one process, as a debugger needs.
JOBS ?= auto
PYTEST = $(BIN)/python -m pytest -n $(JOBS) --maxprocesses 8 --dist worksteal

.PHONY: demo test test-postgres lint test-wheel bench

demo: $(VENV)/.app
	@$(BIN)/bayeslab demo $(if $(PORT),--port $(PORT))

test: $(VENV)/.dev
	$(PYTEST) $(ARGS)

# The engine knows no database, so its tests are not run again.
test-postgres: $(VENV)/.dev
	sh .ci/with-postgres $(PYTEST) --ignore tests/engine --ignore tests/simulation $(ARGS)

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
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 14) or sys.exit("BayesLab needs Python 3.14 or later: make PYTHON=/path/to/python")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.app
