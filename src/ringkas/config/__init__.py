"""Typed settings, split by their readers: an edit to one file reruns only those stages."""
