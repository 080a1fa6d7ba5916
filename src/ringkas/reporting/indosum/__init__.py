"""The report on the first paper, and on a user's own English-to-Indonesian corpus."""
