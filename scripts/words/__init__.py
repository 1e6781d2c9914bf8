"""Rebuild the word lists: `make words ARGS=SOURCES`. docs/languages.md names the sources."""
