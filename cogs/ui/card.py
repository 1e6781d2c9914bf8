"""One message, ready to be sent in any of Discord's ways."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle

from cogs.ui.controls import Button, button_row, control_id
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
    file: tuple[str, bytes] | None = None
    in_place: bool = False  # replace the private message whose button was pressed
    view: View | None = None  # what it shows, so that its delivery can be reported

    def arguments(self, **arguments: Any) -> dict[str, Any]:
        """For any of discord.py's ways to send or edit, on top of those given."""
        if self.text:
            arguments["content"] = self.text
        if self.ping and self.ping.id > 0:  # an erased player has no id
            arguments["content"] = f"<@{self.ping.id}> {self.text or ''}".strip()
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(self.ping.id)]
            )
        if self.embed:
            arguments["embed"] = self.embed
        if self.buttons:
            arguments["view"] = button_row(self.buttons)
        if self.file:
            arguments["file"] = discord.File(io.BytesIO(self.file[1]), self.file[0])
        return arguments


def note(text: object, *, in_place: bool = False) -> Card:
    """A private line of plain text."""
    return Card(text=escape(str(text)), private=True, in_place=in_place)


def question(text: str, label: str, action: str) -> Card:
    """Asks before something that cannot be undone."""
    buttons = (
        Button(label, control_id(action), ButtonStyle.danger),
        Button("Cancel", control_id("cancel")),
    )
    return Card(text=text, buttons=buttons, private=True)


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
