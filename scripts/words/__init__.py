"""Rebuild the word lists: `make words ARGS=SOURCES`. docs/extending.md names the sources."""
