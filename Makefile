# The repository has this file. A project made by `ringkas init` uses the active environment.
-include develop.mk

.DEFAULT_GOAL := repro
.PHONY: repro viesum flow flow-ui retrain schedule rollback ui serve
.NOTPARALLEL:

repro: override PIPELINE := main
viesum: override PIPELINE := viesum
folder = $(if $(filter viesum,$(PIPELINE)),viesum/)
option = $(if $($(1)),$(2) '$($(1))')
# Only from the command line: many shells export a PROFILE or a CLUSTER of their own.
typed = $(if $(filter command line,$(origin $(1))),$(call option,$(1),$(2)))
profile = $(BIN)ringkas profile $(call option,PIPELINE,--pipeline)
reproduce = $(BIN)dvc repro $(folder)dvc.yaml

repro viesum: $(INSTALLED)
	@$(select-profile)
	@$(reproduce) || { $(BIN)python -m ringkas.flows.locks && $(reproduce); }
	@$(keep-lock)

flow: $(INSTALLED)
	@$(select-profile)
	$(BIN)ringkas flow $(call option,PIPELINE,--pipeline) $(call typed,CLUSTER,--cluster)
	@$(keep-lock)

flow-ui schedule ui: $(INSTALLED)
	$(BIN)ringkas $@ $(call option,PORT,--port)

retrain rollback: $(INSTALLED)
	$(BIN)ringkas $@

serve: $(INSTALLED)
	$(BIN)ringkas serve $(call option,MODEL,--model) $(call option,PORT,--port)

# No prerequisite: make would run that only once for `make repro viesum`.
define select-profile
test -e .git || git init --quiet
$(profile) $(call typed,PROFILE)
$(if $(folder),$(retry-missing))
endef

# DVC would otherwise remember for ever that a corpus or a model could not be had.
retry-missing = ! grep -rqs --exclude-dir=model '"missing"' "artifacts/viesum/$$($(profile))/sources" \
	|| $(BIN)dvc repro --force --single-item viesum/dvc.yaml:download

# A pipeline's dvc.lock is its last profile's, so each report keeps a copy of its own.
keep-lock = cp $(folder)dvc.lock "reports/$(folder)$$($(profile))/dvc.lock"
