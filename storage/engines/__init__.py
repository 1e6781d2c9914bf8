"""The databases: their connections, locks and commits."""
