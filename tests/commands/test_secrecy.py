"""While a game is open, nothing that the bot sends or logs gives a secret away."""

import json

import pytest

from game import EventTerms, Format, Hints, make_event, make_rules
from game.modes import MODES, space_of
from tests.support import BOB, EVE, seen

SECRET, RIVALS_GUESS = 738_291_465, 512_345_678


def everything_sent(server, since=0):
    return json.dumps([request.json for request in server.env.http_requests[since:]])


@pytest.mark.parametrize("kind", ["together", "solo", "race", "turns", "host", *Hints])
async def test_no_message_button_or_log_line_holds_the_secret(server, caplog, kind):
    if kind == "host":
        await server.submit(
            await server.slash("number", server.cat, host=True, high=10**9), SECRET, server.cat
        )
    elif isinstance(kind, Hints):
        await server.event(SECRET, high=10**9, hints=kind.value)
        await server.slash("event clue", server.host)
    else:
        opened = await server.start("number", SECRET, high=10**9, format=kind)
    if kind == "turns":
        await server.press(opened, "Join", server.bob)
        await server.press(opened, "Start")
    await server.guess(RIVALS_GUESS, RIVALS_GUESS, "nonsense", 0)
    before_bob = len(server.env.http_requests)
    await server.wait(46)
    await server.submit(
        await server.press(await server.slash("status", server.bob), "Guess", server.bob),
        7,
        server.bob,
    )
    await server.slash("giveup", server.bob)
    await server.slash("status", server.host)
    await server.wait(6)
    assert str(SECRET) not in everything_sent(server) + caplog.text
    if kind in ("race", Hints.NONE, Hints.PRIVATE):
        assert "5123456" not in everything_sent(server, before_bob) + caplog.text
        assert not any(
            "5123456" in str(m.embeds[0].description)
            for m in server.channel.history(viewer=server.bob)
            if m.embeds
        )


@pytest.mark.parametrize(
    "rules",
    [
        *(make_rules(mode, format=Format.RACE) for mode in MODES),
        make_event(EventTerms(cooldown=0)),
        make_event(EventTerms(cooldown=0, hints=Hints.PRIVATE)),
    ],
    ids=lambda rules: f"{rules.mode}-{rules.format}",
)
async def test_what_a_player_sees_depends_on_neither_the_secret_nor_a_rivals_guesses(
    channel, rules
):
    """Two games that agree on Bob's own hints must look the same to him."""
    space, seen_by_bob = space_of(rules), []
    for secret, rivals_guess in ((20, 3), (25, 24)):
        channel.dice.next = [secret] * rules.rounds
        await channel.registry.start(channel.request(EVE), rules)
        await channel.guess(space.at(rivals_guess))
        views = [
            await channel.status(BOB),
            await channel.guess(space.at(3), by=BOB),
            seen(await channel.registry.peek(channel.request(BOB))),
        ]
        seen_by_bob.append([view._replace(game=0, place=None, seal="") for view in views])
        channel = channel.beside(2)
    assert seen_by_bob[0] == seen_by_bob[1]
