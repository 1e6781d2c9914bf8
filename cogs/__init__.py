"""Only cogs: one for each mode, and one for each group of commands. `chat` has all they share."""
