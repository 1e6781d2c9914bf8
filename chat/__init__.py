"""All that knows Discord, other than the cogs."""
