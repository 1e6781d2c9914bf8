"""The commands and buttons that act on a channel's game, whatever its mode."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from chat.cards.card import note
from chat.cards.controls import control_id, form, submitted_text
from chat.client import HunchCog
from chat.requests import check_may_speak, request_of
from chat.responder import DEFER_AFTER
from game import Outcome, Request, StorageError
from game.play import wording


class Play(HunchCog):
    async def cog_load(self) -> None:
        self.bot.controls |= {
            "guess": self.open_form,
            "submit": self.submit_form,
            "giveup": partial(self.press_as_speaker, self.registry.give_up),
            "concede": partial(self.press, self.registry.concede),
            "again": partial(self.press_as_speaker, self.registry.play_again),
            "join": partial(self.press, self.registry.join),
            "start": partial(self.press, self.registry.begin),
            "finish": partial(self.press_as_speaker, self.registry.finish_as_player),
        }

    @app_commands.command(description="Make a guess in this channel's game")
    @app_commands.describe(value="Your guess")
    async def guess(self, interaction: discord.Interaction, value: str) -> None:
        await self.answer(interaction, lambda: self.registry.guess(request_of(interaction), value))

    @app_commands.command(description="Show this channel's game, with its buttons")
    async def status(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, lambda: self.registry.status(request_of(interaction)))

    @app_commands.command(description="End this channel's game and reveal its secret")
    async def giveup(self, interaction: discord.Interaction) -> None:
        await self.answer(interaction, lambda: self.registry.give_up(request_of(interaction)))

    async def open_form(self, interaction: discord.Interaction, game: str, round: str) -> None:
        example = ""
        # A form cannot follow a deferral, so if the database is slow it opens unchecked.
        with suppress(TimeoutError, StorageError):
            async with asyncio.timeout(DEFER_AFTER):
                outcome = await self.registry.peek(request_of(interaction, game))
            if outcome.refusal:
                await self.bot.responder.show(interaction, note(outcome.refusal))
                return
            (view,) = outcome.views
            round, example = str(view.track.round), wording.possibilities(view).replace("\n", ". ")
        guess = form(control_id("submit", game, round), "Make a guess", "Your guess", example)
        await self.bot.responder.show_form(interaction, guess)

    async def submit_form(self, interaction: discord.Interaction, game: str, round: str) -> None:
        request, text = request_of(interaction, game, round), submitted_text(interaction)
        await self.answer(interaction, lambda: self.registry.guess(request, text))

    async def press(
        self,
        action: Callable[[Request], Awaitable[Outcome]],
        interaction: discord.Interaction,
        game: str,
        _round: str,
    ) -> None:
        await self.answer(interaction, lambda: action(request_of(interaction, game)))

    async def press_as_speaker(
        self,
        action: Callable[[Request], Awaitable[Outcome]],
        interaction: discord.Interaction,
        game: str,
        _round: str,
    ) -> None:
        """For a button that starts or ends a game, which a mere reader may not do."""

        async def work() -> Outcome:
            check_may_speak(interaction)
            return await action(request_of(interaction, game))

        await self.answer(interaction, work)
