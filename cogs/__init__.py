"""All that knows Discord: a cog for each mode and feature, and the messages in `ui`."""
