"""Putting a card or a form into words, and into discord.py's objects."""

import io
from typing import Any

import discord

from chat.cards.card import Card
from chat.cards.controls import Form
from game.text.messages import Language


def render(card: Card, language: Language) -> dict[str, Any]:
    """The arguments that each of discord.py's ways to send or edit a message takes."""
    say = language.say
    text = "\n".join([say(line) for line in card.lines if line is not None]).strip()
    content, embeds, mentions = text, [], discord.AllowedMentions.none()
    if card.colour is not None:
        title = None if card.title is None else say(card.title)
        embed = discord.Embed(description=text, colour=card.colour, title=title)
        content, embeds = "", [embed.set_footer(text=say(card.footer)) if card.footer else embed]
    if card.ping and card.ping.id > 0:  # an erased player has no id
        content = f"<@{card.ping.id}> {content}".strip()
        mentions.users = [discord.Object(card.ping.id)]
    view = discord.ui.View(timeout=None)
    for label, custom_id, style, disabled in card.buttons:
        view.add_item(
            discord.ui.Button(label=say(label), custom_id=custom_id, style=style, disabled=disabled)
        )
    view.stop()  # or discord.py would keep it
    return {"content": content, "embeds": embeds, "view": view, "allowed_mentions": mentions}


def render_files(card: Card, language: Language) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(data), name, description=language.say(alt) if alt else None)
        for name, data, alt in card.files
    ]


def render_form(form: Form, language: Language) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=language.say(form.title), custom_id=form.id)
    line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="value", placeholder=language.say(form.example)[:100] or None, max_length=100
    )
    modal.add_item(discord.ui.Label(text=language.say(form.label), component=line))
    modal.stop()  # or discord.py would keep it
    return modal
