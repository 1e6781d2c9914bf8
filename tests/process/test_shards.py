import asyncio

from tests.process.conftest import leave_overdue_game, win_by_halving


async def test_two_processes_share_one_postgresql(discord, launch, postgres_url):
    async def play(guild):
        where = {"guild": guild, "channel": 100 + guild}
        await discord.slash("number", **where)
        await win_by_halving(discord, **where)
        return (await discord.slash("leaderboard", **where)).text

    for shard in "01":  # at once, on an empty database
        await launch(wait=False, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=shard)
    await discord.until(lambda: len(discord.logins) == 2 and discord.commands)
    assert discord.logins[1] - discord.logins[0] >= 5
    assert discord.calls["PUT applications/{}/commands"] == 1
    for channel in range(20):
        await leave_overdue_game(postgres_url, channel, guild=1 + channel % 4)
    for board in await asyncio.gather(*map(play, (1, 2, 3, 4))):
        assert "number 1 of 1" in board
    await discord.until(lambda: len(discord.posts) == 20)
    await asyncio.sleep(2)  # two more sweeps of each
    assert discord.calls["POST channels/{}/messages"] == len({p["to"] for p in discord.posts}) == 20
