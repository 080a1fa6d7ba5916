"""Downloads, one reader for each corpus, and the synthetic demo corpus."""
