"""Putting a card or a form into words, and into discord.py's Components V2."""

import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import discord
from discord import ui

from chat.cards.card import Card, marked, small
from chat.cards.controls import Button, Form
from chat.cards.escape import escape
from game.text.messages import Language, Text

BUTTONS_IN_A_ROW = 3  # what fits a phone

Item = ui.Item[ui.LayoutView]


def render(card: Card, language: Language) -> dict[str, Any]:
    """The arguments that each of discord.py's ways to send or edit a message takes."""
    view, mentions = ui.LayoutView(timeout=None), discord.AllowedMentions.none()
    # An erased player has no id.
    if players := [player.id for player in card.ping if player and player.id > 0]:
        view.add_item(ui.TextDisplay(" ".join(f"<@{player}>" for player in players)))
        mentions.users = [discord.Object(player) for player in players]
    if card.ping_role:
        view.add_item(ui.TextDisplay(f"<@&{card.ping_role}>"))
        mentions.roles = [discord.Object(card.ping_role)]
    items = [*_text(card, language), *_attachments(card, language), *_controls(card, language)]
    for item in items if card.colour is None else [ui.Container(*items, accent_colour=card.colour)]:
        view.add_item(item)
    view.stop()  # or discord.py would keep it
    return {"view": view, "allowed_mentions": mentions}


def _text(card: Card, language: Language) -> Iterator[Item]:
    title = None if card.title is None else marked("###", card.title)
    footer = None if card.footer is None else small(card.footer)
    lines = [line for line in (title, *card.lines, footer) if line is not None]
    for is_text, run in groupby(lines, lambda line: isinstance(line, Text)):
        said = (language.say(line, escape) for line in run if isinstance(line, Text))
        if not is_text:
            yield ui.Separator()
        elif text := "\n".join(said).strip():
            yield ui.TextDisplay(text)


def _attachments(card: Card, language: Language) -> Iterator[Item]:
    for file in card.files:
        address = f"attachment://{file.name}"
        if file.is_picture:
            alt = language.say(file.description or "")
            yield ui.MediaGallery(discord.MediaGalleryItem(address, description=alt))
        else:
            yield ui.File(address)


def _controls(card: Card, language: Language) -> Iterator[Item]:
    for custom_id, prompt, values in card.menus:
        options = [discord.SelectOption(label=value) for value in values]
        menu: Item = ui.Select(
            custom_id=custom_id, placeholder=language.say(prompt), options=options
        )
        yield ui.ActionRow(menu)
    for start in range(0, len(card.buttons), BUTTONS_IN_A_ROW):
        row = card.buttons[start : start + BUTTONS_IN_A_ROW]
        yield ui.ActionRow(*(_button(button, language) for button in row))


def _button(button: Button, language: Language) -> Item:
    label, custom_id, style, disabled = button
    return ui.Button(label=language.say(label), custom_id=custom_id, style=style, disabled=disabled)


def render_files(card: Card, language: Language) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(data), name, description=language.say(alt) if alt else None)
        for name, data, alt, _ in card.files
    ]


def render_form(form: Form, language: Language) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=language.say(form.title), custom_id=form.id)
    line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="value", placeholder=language.say(form.example)[:100] or None, max_length=100
    )
    modal.add_item(discord.ui.Label(text=language.say(form.label), component=line))
    modal.stop()  # or discord.py would keep it
    return modal
