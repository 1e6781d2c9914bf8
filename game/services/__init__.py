"""All that needs a transaction."""
