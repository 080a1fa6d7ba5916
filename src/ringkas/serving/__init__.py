"""The HTTP server. It speaks MLflow's scoring protocol, and runs no code from a model."""
