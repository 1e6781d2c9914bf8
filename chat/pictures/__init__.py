"""Pictures for cards. They hold no names and no sentences, and a card is complete without one."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

log = logging.getLogger("hunch.pictures")

_THREAD = ThreadPoolExecutor(1, "hunch-draw")


async def drawn(draw: Callable[[], bytes]) -> bytes | None:
    """Draw off the event loop. A failure costs only the picture."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREAD, draw)
    except Exception as error:
        log.warning("Could not draw a picture: %r", error)
        return None
