"""One message, as a plain value in no language. `render` turns it into what discord.py sends."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from chat.cards.controls import Button, Menu, control_id
from chat.cards.escape import escape
from game import Player, View
from game.text.messages import Language, Message, Text, msg

BLUE, GREEN, RED, GREY = 0x5865F2, 0x3BA55D, 0xED4245, 0x95A5A6


class Divider:
    """A thin line across the card."""


Line = Text | Divider | None  # one that is None is left out
Lines = list[Line]
DIVIDER = Divider()


class File(NamedTuple):
    name: str
    data: bytes
    description: Text | None = None  # alt text
    is_picture: bool = False


class Drawing(NamedTuple):
    """A picture that is yet to be drawn."""

    name: str
    caption: Text
    description: Text  # alt text
    draw: Callable[[Language], bytes]


class Card(NamedTuple):
    lines: Sequence[Line]
    colour: int | None = None  # without one, it is plain text
    title: Text | None = None
    footer: Text | None = None
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[File] = ()
    drawing: Drawing | None = None
    private: bool = False
    ping: Sequence[Player | None] = ()
    ping_role: int = 0
    in_place: bool = False  # replace the private message whose button was pressed
    view: View | None = None  # what it shows, so that its delivery can be reported
    mark: int = 0  # see `marks`


def note(*lines: Text, in_place: bool = False) -> Card:
    """Private, plain text."""
    return Card(lines, private=True, in_place=in_place)


def warning(text: Text) -> Card:
    return note(marked("⚠️", text))


def question(text: Text, label: Text, action: str) -> Card:
    """Asks before something that cannot be undone."""
    buttons = (
        Button(label, control_id(action), ButtonStyle.danger),
        Button(msg("Cancel"), control_id("cancel")),
    )
    return Card([text], buttons=buttons, private=True)


def bold(text: Text) -> Text:
    return Message("**{text}**", {"text": text}, translated=False)


def small(text: Text) -> Text:
    return Message("-# {text}", {"text": text}, translated=False)


def marked(mark: str, text: Text) -> Text:
    return Message("{mark} {text}", {"mark": mark, "text": text}, translated=False)


def name(player: Player) -> Text:
    return f"**{shown}**" if (shown := escape(player.name, 80)) else bold(msg("Someone"))


def when(moment: float) -> str:
    """As in "in 3 minutes", which each reader's app words and keeps up to date."""
    return f"<t:{int(moment)}:R>"
