"""One message, ready to be sent in any of Discord's ways."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from chat.cards.controls import Button, button_row, control_id
from chat.cards.escape import escape
from game import Player, View

BLUE, GREEN, RED, GREY = 0x5865F2, 0x3BA55D, 0xED4245, 0x95A5A6
EPHEMERAL = discord.MessageFlags(ephemeral=True).value

Embed = dict[str, Any]


class Card(NamedTuple):
    embed: Embed | None = None
    buttons: Sequence[Button] = ()
    text: str | None = None
    private: bool = False
    ping: Player | None = None
    file: tuple[str, bytes] | None = None
    in_place: bool = False  # replace the private message whose button was pressed
    view: View | None = None  # what it shows, so that its delivery can be reported

    def message(self) -> dict[str, Any]:
        """In the form of Discord's API."""
        message: dict[str, Any] = {"allowed_mentions": {"parse": []}}
        if self.text:
            message["content"] = self.text
        if self.ping and self.ping.id > 0:  # an erased player has no id
            message["content"] = f"<@{self.ping.id}> {self.text or ''}".strip()
            message["allowed_mentions"]["users"] = [str(self.ping.id)]
        if self.embed:
            message["embeds"] = [self.embed]
        if self.buttons:
            message["components"] = [button_row(self.buttons)]
        if self.file:
            message["attachments"] = [{"id": 0, "filename": self.file[0]}]
        if self.private:
            message["flags"] = EPHEMERAL
        return message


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
) -> Embed:
    """Lines that are None are left out."""
    text = "\n".join([line for line in lines if line is not None]).strip()
    made: Embed = {"description": text, "color": colour}
    if title:
        made["title"] = title
    if footer:
        made["footer"] = {"text": footer}
    return made


def name(player: Player) -> str:
    return f"**{escape(player.name, 80) or 'Someone'}**"


def when(moment: float) -> str:
    """As in "in 3 minutes", which each reader's app keeps up to date."""
    return f"<t:{int(moment)}:R>"
