"""The report on the second paper."""
