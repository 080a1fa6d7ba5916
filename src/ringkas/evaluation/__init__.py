"""ROUGE, BLEU, baselines, significance and leakage."""
