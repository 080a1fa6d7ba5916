"""Reports: what both papers share, and a package with each one's facts and prose."""
