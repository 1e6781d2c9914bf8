import discord
from discord import app_commands

from chat.cards.card import Card, embed
from chat.client import HunchCog

HELP = """\
Hunch hides something. You guess, and it says higher or lower.

**Start a game**
`/number` a number from 1 to 100, or your own range
`/char` a letter from a to z
`/letters` a series of letters
`/word` a word, by its place in the alphabet
`/liar` a number, and one hint may be a lie
Add `format` to play solo, race or take turns, and `host` to choose the secret yourself.

**Every day**
`/daily` this server's word of the day, played in private

**Play**
`/guess` make a guess; a typo costs nothing
`/status` see the game and its buttons
`/giveup` end it and see the secret

**Get better**
**Review** on a result tells skill from luck
`/stats` your record · `/leaderboard` the best here
`/privacy` export or erase your data

**For staff**
`/event` run a giveaway · `/settings` set up this server
"""


class Help(HunchCog):
    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        shown = embed(
            [HELP], title="How to play", footer="Each channel, thread or DM has one game."
        )
        await self.bot.responder.show(interaction, Card(shown, private=True))
