"""The models that 0.3 logged to MLflow import the Summarizer from here, if Ringkas is loaded."""

from ringkas import Summarizer

__all__ = ["Summarizer"]
