"""The shipped summarizer: it chooses an article's sentences, and translates those."""
