# The repository has this file. A project made by `ringkas init` uses the active environment.
-include develop.mk

.DEFAULT_GOAL := repro
.PHONY: repro viesum flow flow-ui retrain schedule rollback ui serve
.NOTPARALLEL:

repro: override PIPELINE := main
viesum: override PIPELINE := viesum
option = $(if $($(1)),$(2) '$($(1))')
# Only from the command line: many shells export a PROFILE or a CLUSTER of their own.
typed = $(if $(filter command line,$(origin $(1))),$(call option,$(1),$(2)))
profile = $(call typed,PROFILE,--profile)

repro viesum: $(INSTALLED)
	$(BIN)ringkas repro $(call option,PIPELINE,--pipeline) $(profile)

flow: $(INSTALLED)
	@test -e .git || git init --quiet
	$(BIN)ringkas flow $(call option,PIPELINE,--pipeline) $(profile) $(call typed,CLUSTER,--cluster)

retrain: $(INSTALLED)
	$(BIN)ringkas retrain $(profile)

schedule: $(INSTALLED)
	$(BIN)ringkas schedule $(profile) $(call option,PORT,--port)

flow-ui ui: $(INSTALLED)
	$(BIN)ringkas $@ $(call option,PORT,--port)

rollback: $(INSTALLED)
	$(BIN)ringkas rollback

serve: $(INSTALLED)
	$(BIN)ringkas serve $(call option,MODEL,--model) $(call typed,HOST,--host) $(call option,PORT,--port)
