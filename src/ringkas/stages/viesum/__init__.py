"""The stages that only VieSum's graph has."""
