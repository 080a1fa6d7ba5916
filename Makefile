PYTHON ?= python3
# DVC runs stages with the `python` on PATH.
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: repro viesum flow flow-ui retrain schedule rollback ui serve
.PHONY: test test-slow bench install select-profile lock

# Only from the command line: many shells export a PROFILE of their own.
given = $(if $(filter command line,$(origin $(1))),$(2) '$($(1))')
viesum: override PIPELINE := viesum
repro: override PIPELINE := main
pipeline = $(if $(filter viesum,$(PIPELINE)),viesum/)
profile = $(BIN)/ringkas profile $(if $(PIPELINE),--pipeline '$(PIPELINE)')

repro viesum: select-profile
	$(BIN)/dvc repro $(pipeline)dvc.yaml
	@$(keep-lock)

flow: select-profile
	$(BIN)/ringkas flow $(if $(PIPELINE),--pipeline '$(PIPELINE)') $(call given,CLUSTER,--cluster)
	@$(keep-lock)

flow-ui schedule ui: $(INSTALLED)
	$(BIN)/ringkas $@ $(if $(PORT),--port '$(PORT)')

retrain rollback: $(INSTALLED)
	$(BIN)/ringkas $@

test: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

test-slow: $(INSTALLED)
	$(BIN)/pytest -m slow --numprocesses 0

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed

serve: $(INSTALLED)
	$(BIN)/ringkas serve $(if $(MODEL),--model '$(MODEL)') $(if $(PORT),--port '$(PORT)')

install: $(INSTALLED)

$(INSTALLED): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Ringkas needs Python 3.11 or newer: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --editable '.[pipeline,vietnamese,cluster,dev]' --constraint requirements.lock
	touch $@

select-profile: $(INSTALLED)
	@test -e .git || git init --quiet
	@$(profile) $(call given,PROFILE)
	@$(if $(pipeline),$(retry-missing))

# DVC would otherwise remember for ever that a corpus or a model could not be had.
retry-missing = ! grep -qs '"missing"' "artifacts/viesum/$$($(profile))"/sources/*.json \
	|| $(BIN)/dvc repro --force --single-item viesum/dvc.yaml:download

# The dvc.lock at the top is the last profile's, so each report keeps a copy of its own.
keep-lock = cp $(pipeline)dvc.lock "reports/$(pipeline)$$($(profile))/dvc.lock"

# Pins what .venv holds. PyTorch's CUDA packages differ by platform, so pip adds those itself.
lock:
	$(BIN)/python -m pip freeze --exclude-editable | grep -Eiv '^(nvidia|cuda|triton)' \
		| sed -E 's/^torch[ =].*/torch==2.13.0/' > requirements.lock
