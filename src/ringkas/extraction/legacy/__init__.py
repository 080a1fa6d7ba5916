"""The two selectors of model formats 1 and 2. They are opened and run, but no longer trained."""
