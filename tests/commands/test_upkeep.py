"""The sweeper and the long jobs, as a server meets them."""

import aiohttp

from cogs.health import serve_health
from game import StorageError
from tests.commands.server import public, text
from tests.postgres import free_port
from tests.support import sql

HOUR = 3600


async def test_a_stalled_sweeper_fails_the_health_check(server, monkeypatch):
    async def status():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
            return response.status, (await response.json())["sweeper"]

    async def stall(most):
        raise StorageError("stalled")

    async with serve_health(server.env.bot, "127.0.0.1", port := free_port()):
        await server.wait(1)
        assert (await status())[1]
        monkeypatch.setattr(server.env.bot.outbox, "pass_deadlines", stall)
        await server.env.advance_time(31)
        assert await status() == (503, False)


async def test_a_game_that_cannot_be_shown_is_set_aside(server, store, caplog):
    await server.start("number", 82)
    await server.guess(50)
    await server.guess(60, by=server.bob)
    await sql(store, "UPDATE moves SET guess = 'fifty'")
    await server.wait(HOUR)
    assert "Game 1 cannot be read or closed" in caplog.text
    assert "Guess a Number" in public(await server.slash("number"))


async def test_an_old_board_is_edited_seldom_but_closed_at_once(server):
    opened = await server.event(412, minutes=600)
    await server.wait(2 * HOUR)
    for number in range(1, 13):
        await server.guess(number, by=server.member(f"P{number}"))
        await server.wait(30)
    assert len(server.requests("PATCH", "/messages/")) == 1
    await server.guess(412)
    await server.wait(5)
    assert "This round is over" in text(opened)


async def test_a_board_outlasts_too_many_edits(server):
    opened = await server.event(412)
    server.env.inject_error("PATCH", "/channels/*", status=400, code=30046)
    await server.guess(1)
    for _ in range(2):
        await server.wait(6)
    assert "1 player" in text(opened)


async def test_a_clock_that_jumps_erases_nothing(server, store):
    await server.ann.user.slash("char")
    sweeper = server.env.bot.get_cog("Sweeper")
    await sweeper.tidy()
    server.clock.advance(400 * 24 * HOUR)
    await sweeper.tidy()
    assert await sql(store, "SELECT id FROM games") == [(1,)]
