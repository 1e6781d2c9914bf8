"""All that knows SQL. `open_store` is its one public name."""

from storage.urls import open_store

__all__ = ["open_store"]

IN_MEMORY = "sqlite:///:memory:"
