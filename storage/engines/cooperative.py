"""Plain functions that wait for a socket, run on the event loop as SQLAlchemy runs them.

The core's work is not async. On threads it would have to win back the GIL after each round trip,
which costs more than the work itself. As a greenlet it steps aside while it waits.
"""

import asyncio
from collections.abc import Callable

from greenlet import getcurrent, greenlet


class _Work(greenlet):
    pass


def step_aside(*, to_write: bool) -> bool:
    """Come back once the socket may be ready. False at once, for a caller on another thread."""
    if isinstance(current := getcurrent(), _Work) and current.parent:
        current.parent.switch(to_write)
        return True
    return False


async def run(work: Callable[[], None], socket: int) -> None:
    """Raises NotImplementedError, before any work, if the loop cannot watch a socket."""

    def resume() -> None:
        try:
            to_write = child.switch()
        except Exception as error:
            done.set_exception(error)
        else:
            if child.dead:
                done.set_result(None)
            elif to_write:
                loop.add_writer(socket, resume_writing)
        if child.dead:
            loop.remove_reader(socket)

    def resume_writing() -> None:
        loop.remove_writer(socket)
        if not child.dead:
            resume()

    loop, child = asyncio.get_running_loop(), _Work(work)
    done = loop.create_future()
    loop.add_reader(socket, resume)
    resume()
    await asyncio.shield(done)  # it cannot be stopped half way
