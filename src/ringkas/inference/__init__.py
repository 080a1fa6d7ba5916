"""Decoding: the one search, and the engines that it runs on."""
