"""Pictures for cards. They hold no names and no sentences, and a card is complete without one."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from chat.cards.card import Card, File, small
from game.text.messages import Language

log = logging.getLogger("hunch.pictures")

_THREAD = ThreadPoolExecutor(1, "hunch-draw")


async def with_picture(card: Card, language: Language) -> Card:
    """Draw a card's picture, off the event loop. A failure costs only the picture."""
    if card.drawing is None:
        return card
    name, caption, alt, draw = card.drawing
    try:
        picture = await asyncio.get_running_loop().run_in_executor(_THREAD, draw, language)
    except Exception as error:
        log.warning("Could not draw a picture: %r", error)
        return card._replace(drawing=None)
    file = File(name, picture, alt, is_picture=True)
    return card._replace(lines=[*card.lines, small(caption)], files=[file], drawing=None)
