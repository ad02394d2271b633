# Each target does its own set-up, in .venv. It needs Python 3.11 or later, and nothing else.

VENV ?= .venv
BIN := $(VENV)/bin
PYTHON ?= $(shell for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# One more than two cores, since the tests of real servers spend much of their time waiting.
WORKERS ?= 3
PYTEST := $(BIN)/python -m pytest --numprocesses $(WORKERS) --dist worksteal

# The tests start the judge hundreds of times, and each would compile it afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help play demo test test-all lint format bench install pins clean

help:
	@echo 'make play     play against the computer, in your browser'
	@echo 'make demo     play a short game by mail (VARIANT=cold-war for another variant)'
	@echo 'make test     run all but the slow tests (TESTS=tests/rules for some of them)'
	@echo 'make test-all run every test (TESTS="-m slow" for just those that make test leaves out)'
	@echo 'make lint     check style, types and the direction of imports'
	@echo 'make format   put the style right'
	@echo 'make bench    run the benchmarks'
	@echo 'make install  only install the judge, as $(BIN)/albion'
	@echo 'make pins     pin the newest versions, in constraints.txt'
	@echo 'make clean    remove $(VENV) and the caches'

play: $(VENV)/.has-judge
	@$(BIN)/albion play

demo: $(VENV)/.has-judge
	@$(BIN)/albion demo $(if $(VARIANT),--variant $(VARIANT))

test: $(VENV)/.has-dev
	$(PYTEST) -m 'not slow' $(TESTS)

test-all: $(VENV)/.has-dev
	$(PYTEST) $(TESTS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.has-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: $(VENV)/.has-dev $(VENV)/.has-bench
	$(BIN)/python -m tests.benchmarks $(BENCHMARKS)

install: $(VENV)/.has-judge
	@echo 'The judge is installed as $(BIN)/albion. To have it on your PATH: . $(BIN)/activate'

pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet '.[dev,bench]'
	echo '# The versions that make installs and CI tests. `make pins` writes this file.' >constraints.txt
	build/pins/bin/python -m pip list --format freeze \
		--exclude albion-judge --exclude pip --exclude setuptools >>constraints.txt

clean:
	rm -rf $(VENV) build dist .mypy_cache .ruff_cache .pytest_cache .import_linter_cache

$(BIN)/pip:
	$(if $(PYTHON),,$(error Albion needs Python 3.11 or later. Name yours: make PYTHON=/path/to/python))
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-judge: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing the judge in $(VENV) ...'
	@$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing the judge and its $* tools in $(VENV) ...'
	@$(INSTALL) --constraint constraints.txt --editable '.[$*]'
	@touch $@ $(VENV)/.has-judge
