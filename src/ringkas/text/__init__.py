"""Cleaning, sentence splitting, subwords, truncation and word vectors."""
