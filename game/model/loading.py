"""Data that is read on first use, such as a word list, and that must not hold up the event loop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")

_thread = threading.local()


class NotLoaded(Exception):
    """Call `load` on another thread, and then do the work again."""

    def __init__(self, load: Callable[[], object]) -> None:
        self.load = load


@contextmanager
def without_loading() -> Iterator[None]:
    """For work that can be done again: within it, a first use raises NotLoaded."""
    _thread.is_hurried = True
    try:
        yield
    finally:
        _thread.is_hurried = False


class loaded_once(Generic[T]):
    """A decorator like `functools.cache`, for a function of one name that takes long."""

    def __init__(self, load: Callable[[str], T]) -> None:
        self._load = load
        self._lock = threading.Lock()
        self.loaded: dict[str, T] = {}

    def __call__(self, name: str) -> T:
        if name not in self.loaded:
            if getattr(_thread, "is_hurried", False):
                raise NotLoaded(partial(self, name))
            with self._lock:
                if name not in self.loaded:
                    self.loaded[name] = self._load(name)
        return self.loaded[name]
