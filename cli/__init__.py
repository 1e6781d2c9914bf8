"""All that talks to the operator: settings, the first run, and the terminal game."""

VERSION = "1.0.0"
