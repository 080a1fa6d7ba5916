# What only the repository has: its own environment, its tests and its benchmarks.
PYTHON ?= python3
# DVC runs stages with the `python` on PATH.
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin/
INSTALLED := .venv/installed

# An environment's programs name its folder, so one that moved with the project is made anew.
MOVED := $(shell test -e $(BIN)pip && ! grep -qF "$$(pwd -P)/$(BIN)" $(BIN)pip && echo moved)

.PHONY: moved test test-slow test-gpu bench packaged install lock

test: $(INSTALLED)
	@test -e .git || git init --quiet
	$(BIN)ruff check .
	$(BIN)ruff format --check .
	$(BIN)mypy
	$(BIN)pytest

test-slow: $(INSTALLED)
	$(BIN)pytest -m slow --numprocesses 0

test-gpu: $(INSTALLED)
	$(BIN)pytest --gpu $(patsubst %,tests/test_%.py,gpu training search vietnamese)

bench: $(INSTALLED)
	$(BIN)python -m benchmarks.speed

packaged: $(INSTALLED)
	$(BIN)dvc repro profiles/packaged/dvc.yaml
	rm -rf src/ringkas/packaged && cp -R artifacts/packaged/models src/ringkas/packaged

install: $(INSTALLED)

$(INSTALLED): requirements.lock pyproject.toml $(MOVED)
	@$(PYTHON) -c 'import sys; sys.exit("Ringkas needs Python 3.14: make PYTHON=python3.14" if sys.version_info < (3, 14) else 0)'
	$(if $(MOVED),rm -r .venv)
	test -x $(BIN)python || $(PYTHON) -m venv .venv
	$(BIN)python -m pip install --quiet --no-deps --requirement requirements.lock
	$(BIN)python -m pip install --quiet --editable '.[pipeline,vietnamese,cluster,dev]' --constraint requirements.lock
	touch $@

# Pins what .venv holds. PyTorch's CUDA packages differ by platform, so pip adds those itself.
lock:
	$(BIN)python -m pip list --format freeze --exclude-editable | grep -Eiv '^(nvidia|cuda|triton|pip=)' \
		| sed -E 's/^(torch==[^+]+)\+.*/\1/' > requirements.lock
