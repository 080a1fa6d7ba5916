"""The stages of `viesum/dvc.yaml`."""
