"""The Summarizer that users import, for every kind of model."""
