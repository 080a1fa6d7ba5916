PYTHON ?= python3
# DVC runs stages with the `python` on PATH.
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: repro flow flow-ui test bench ui serve install select-profile lock

repro: select-profile
	$(BIN)/dvc repro
	@$(keep-lock)

flow: select-profile
	$(BIN)/python -m flows.repro
	@$(keep-lock)

flow-ui: $(INSTALLED)
	$(BIN)/python -m flows.server

test: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed

ui: $(INSTALLED)
	$(BIN)/ringkas ui $(if $(PORT),--port '$(PORT)')

serve: $(INSTALLED)
	$(BIN)/ringkas serve $(if $(MODEL),--model '$(MODEL)') $(if $(PORT),--port '$(PORT)')

install: $(INSTALLED)

$(INSTALLED): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Ringkas needs Python 3.11 or newer: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --editable '.[pipeline,dev]' --constraint requirements.lock
	touch $@

# Only from the command line: many shells export a PROFILE of their own.
select-profile: $(INSTALLED)
	@test -e .git || git init --quiet
	@$(BIN)/ringkas profile $(if $(filter command line,$(origin PROFILE)),'$(PROFILE)')

# The dvc.lock at the top is the last profile's, so each report keeps a copy of its own.
keep-lock = cp dvc.lock "reports/$$($(BIN)/ringkas profile)/dvc.lock"

# Pins what .venv holds. PyTorch's CUDA packages differ by platform, so pip adds those itself.
lock:
	$(BIN)/python -m pip freeze --exclude-editable | grep -Eiv '^(nvidia|cuda|triton)' \
		| sed -E 's/^torch[ =].*/torch==2.13.0/' > requirements.lock
