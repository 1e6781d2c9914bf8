"""A race's own buttons."""

from chat.cog import HunchCog
from game.formats import race


class Race(HunchCog):
    async def cog_load(self) -> None:
        self.add_action("finish", race.finish_as_player, speaks=True)
        self.add_action("concede", race.concede)
