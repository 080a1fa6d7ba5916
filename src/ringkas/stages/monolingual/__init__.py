"""The stages that only the graph for a corpus in one language has."""
