"""The shipped summarizers, which choose an article's sentences."""
