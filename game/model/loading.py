"""Data that is read on first use, such as a word list, and that must not hold up the event loop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")

_must_not_load = ContextVar("must_not_load", default=False)


class NotLoaded(Exception):
    """Call `load` on another thread, and then do the work again."""

    def __init__(self, load: Callable[[], object]) -> None:
        self.load = load


@contextmanager
def without_loading() -> Iterator[None]:
    """For work that can be done again: within it, a first use raises NotLoaded."""
    before = _must_not_load.set(True)
    try:
        yield
    finally:
        _must_not_load.reset(before)


class loaded_once(Generic[T]):
    """A decorator like `functools.cache`, for a function of one name that takes long."""

    def __init__(self, load: Callable[[str], T]) -> None:
        self._load = load
        self._lock = threading.Lock()
        self.loaded: dict[str, T] = {}

    def __call__(self, name: str) -> T:
        if name not in self.loaded:
            if _must_not_load.get():
                raise NotLoaded(partial(self, name))
            with self._lock:
                if name not in self.loaded:
                    self.loaded[name] = self._load(name)
        return self.loaded[name]
