"""The project's Prefect flows. `prefect.yaml` deploys them."""
