"""One message, ready to be sent in any of Discord's ways."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from cogs.ui.controls import Button, button_row
from cogs.ui.escape import escape
from game import Player, View

BLUE, GREEN, RED, GREY = 0x5865F2, 0x3BA55D, 0xED4245, 0x95A5A6


@dataclass(frozen=True, slots=True)
class Card:
    embed: discord.Embed | None = None
    buttons: Sequence[Button] = ()
    text: str | None = None
    private: bool = False
    ping: Player | None = None
    view: View | None = None  # what it shows, so that its delivery can be reported

    def arguments(self, **arguments: Any) -> dict[str, Any]:
        """For any of discord.py's ways to send or edit, on top of those given."""
        if self.text:
            arguments["content"] = self.text
        if self.ping:
            arguments["content"] = f"<@{self.ping.id}> {self.text or ''}".strip()
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(self.ping.id)]
            )
        if self.embed:
            arguments["embed"] = self.embed
        if self.buttons:
            arguments["view"] = button_row(self.buttons)
        return arguments


def note(text: object) -> Card:
    """A private line of plain text."""
    return Card(text=escape(str(text)), private=True)


def embed(
    lines: Iterable[str | None], colour: int = BLUE, title: str | None = None, footer: str = ""
) -> discord.Embed:
    """Lines that are None are left out."""
    text = "\n".join(line for line in lines if line is not None).strip()
    made = discord.Embed(title=title, description=text, colour=colour)
    return made.set_footer(text=footer) if footer else made


def name(player: Player) -> str:
    return f"**{escape(player.name, 80) or 'Someone'}**"


def when(moment: float) -> str:
    """As in "in 3 minutes", which each reader's app keeps up to date."""
    return f"<t:{int(moment)}:R>"
