"""Errors, files and the project's folders."""
