"""One module for each DVC stage: read settings and files, call the library, write outputs."""
