"""Batches, loss, optimizer, checkpoints and the one training loop."""
