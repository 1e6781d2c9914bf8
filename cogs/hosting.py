"""What the start commands share: `format`, `host`, and the host's form."""

import asyncio
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range

from chat.cards.card import note
from chat.cards.controls import control_id, form, submitted_text
from chat.client import HunchCog
from chat.requests import place_of, posting_problem, request_of
from chat.responder import Answer, refusal_card
from game import Format, Outcome, Reason, Refusal, Source, make_rules
from game.formats import format_of
from game.model.values import Rules
from game.modes.base import MOST_ATTEMPTS, mode_of, space_of
from game.modes.letters_file import read_letters
from game.play.rules import check_place, split_secrets
from game.text.typed import count

FormatName = Literal["together", "solo", "race", "turns"]
Attempts = Range[int, 1, MOST_ATTEMPTS]

Callback = TypeVar("Callback")


def describe_shared(callback: Callback) -> Callback:
    return app_commands.describe(
        format="together (default), solo, a race with private hints, or turns for 2-4 players",
        host="Choose the secret yourself, in a private form. You cannot guess",
    )(callback)


class ModeCog(HunchCog):
    async def start(
        self, interaction: discord.Interaction, mode: str, format: str, host: bool, **options: Any
    ) -> None:
        """Start a game. The options are those of `make_rules`."""
        try:
            if host and options.get("source") is Source.FILE:
                raise Refusal(Reason.BAD_OPTIONS, "Choose either host or source:file.")
            if host:
                options["source"] = Source.HOST
            rules = make_rules(mode, format=Format(format), **options)
            check_place(place_of(interaction), rules)
        except Refusal as refusal:
            await self.bot.responder.show(interaction, refusal_card(interaction, refusal))
            return
        if host:
            await self.bot.responder.show_form(interaction, _secret_form(rules))
        else:
            await self.answer(interaction, lambda: self._open(interaction, rules))

    async def _open(self, interaction: discord.Interaction, rules: Rules) -> Answer:
        secrets = []
        if rules.source is Source.FILE:
            secrets = await asyncio.to_thread(read_letters, self.bot.letters_file, rules.rounds)
        outcome = await self.registry.start(request_of(interaction), rules, secrets)
        problem = format_of(rules).contest and posting_problem(interaction)
        return [outcome, note(f"⚠️ {problem} /status will show it.")] if problem else outcome


def _secret_form(rules: Rules) -> discord.ui.Modal:
    """A form, because others can read the options of a public command."""
    options = rules.mode, rules.format, rules.attempts, rules.low, rules.high, rules.rounds
    noun, space = mode_of(rules).noun, space_of(rules)
    label = f"The secret {noun}" if rules.rounds == 1 else f"{count(rules.rounds, noun)}, in order"
    example = f"From {space.at(0)} to {space.at(space.size - 1)}"
    return form(control_id("host", *options), "Host a game", label, example)


class Hosting(HunchCog):
    async def cog_load(self) -> None:
        self.bot.controls["host"] = self.submit_secret

    async def submit_secret(
        self, interaction: discord.Interaction, mode: str, format: str, *numbers: str
    ) -> None:
        async def work() -> Outcome:
            attempts, low, high, rounds = map(int, numbers)
            rules = make_rules(
                mode,
                attempts=attempts,
                low=low,
                high=high,
                rounds=rounds,
                source=Source.HOST,
                format=Format(format),
            )
            secrets = split_secrets(rules, submitted_text(interaction))
            return await self.registry.start(request_of(interaction), rules, secrets)

        await self.answer(interaction, work)
