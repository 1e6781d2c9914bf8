"""Buttons and forms. Each carries all that it means in its id, so it outlives any restart.

Nothing is kept in memory for them: `cogs.client` routes what comes back.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

PREFIX = "hunch:1:"
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value


def control_id(action: str, *arguments: object) -> str:
    return PREFIX + ":".join((action, *map(str, arguments)))


def read_control_id(custom_id: str) -> tuple[str, list[str]]:
    action, *arguments = custom_id.removeprefix(PREFIX).split(":")
    return action, arguments


class Button(NamedTuple):
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


def pager(page: int, pages: int, action: str, *arguments: object) -> list[Button]:
    """Buttons whose ids end in the page that they lead to."""
    if pages == 1:
        return []
    return [
        Button(label, control_id(action, *arguments, to), disabled=not 0 <= to < pages)
        for label, to in (("Previous", page - 1), ("Next", page + 1))
    ]


def button_row(buttons: Iterable[Button]) -> dict[str, Any]:
    components = [
        {"type": _BUTTON, "label": label, "custom_id": id, "style": style.value, "disabled": off}
        for label, id, style, off in buttons
    ]
    return {"type": _ROW, "components": components}


def form(custom_id: str, title: str, label: str, example: str = "") -> discord.ui.Modal:
    """A form with one line to fill in."""
    modal = discord.ui.Modal(title=title, custom_id=custom_id)
    line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="value", placeholder=example[:100] or None, max_length=100
    )
    modal.add_item(discord.ui.Label(text=label, component=line))
    modal.stop()  # or discord.py would keep it
    return modal


def submitted_text(interaction: discord.Interaction) -> str:
    return next(_values(interaction.data), "")


def _values(node: Any) -> Iterator[str]:
    if "value" in node:
        yield node["value"]
    for child in [node["component"]] if "component" in node else node.get("components", ()):
        yield from _values(child)
