"""Ringkas against its peers. Run it with `make bench`."""

import ringkas  # noqa: F401  (turns usage data off before any peer is imported)
