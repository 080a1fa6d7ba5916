"""Decoding, and the Summarizer that users import."""
