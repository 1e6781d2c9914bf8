"""What a release has offered keeps working, and what it has stored still opens.

A release adds its new lines to fixtures/surface.txt. No line there is ever removed, or changed
but to widen a range.
"""

import hashlib
import inspect
import sqlite3
from contextlib import closing
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path

import pytest

import game
from chat.health import health_app
from cli.arguments import parse_arguments
from cli.settings import NAMES, Settings
from game import Venue
from game.model.stats import Measure, Span
from game.model.values import ServerSettings
from game.services.daily import Dailies
from game.services.settings import Servers
from game.services.stats import Stats
from storage import open_store, schema
from storage.transfer import copy_database
from tests.commands.server import simulate
from tests.loopback.checks import walk
from tests.support import ANN, BOB, CAT, SERVER, Channel, dump, sql

FIXTURES = Path(__file__).parent / "fixtures"
OF_A_VIEW = ("game", "rules", "player", "move", "attempts", "result", "private")
OF_A_COMMAND = ("contexts", "integration_types", "default_member_permissions")
OF_AN_OPTION = ("type", "required", "min_value", "max_value", "min_length", "max_length")


def command_lines(node, path):
    path = f"{path}{node['name']}"
    keys = OF_A_COMMAND if " " not in path else OF_AN_OPTION
    required = [option["name"] for option in node.get("options", ()) if option.get("required")]
    details = [f"{key}={node[key]}" for key in keys if node.get(key) is not None]
    yield " ".join([path, *details, *(f"needs:{name}" for name in required)])
    yield from (f"{path} choice {choice['value']}" for choice in node.get("choices", ()))
    for option in node.get("options", ()):
        yield from command_lines(option, f"{path} ")


def parameter_lines(name, function):
    for index, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "*" if parameter.kind is parameter.KEYWORD_ONLY else index
        optional = "" if parameter.default is parameter.empty else " optional"
        yield f"{name} {position} {parameter.name}{optional}"


def api_lines(name, value):
    yield name
    if value is game.View:
        yield from (f"{name}.{field}" for field in value._fields if field in OF_A_VIEW)
    elif isinstance(value, type) and issubclass(value, Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in value)
    elif value is game.Move:
        yield from (f"{name} {index} {field}" for index, field in enumerate(value._fields))
    elif value is game.Registry:
        yield from parameter_lines(name, value)
        for method, function in vars(value).items():
            if not method.startswith("_") and method != "perform":
                yield from parameter_lines(f"{name}.{method}", function)
    elif is_dataclass(value) or inspect.isfunction(value):
        yield from parameter_lines(name, value)


def offered(bot):
    yield from (f"setting {name}" for name in NAMES)
    for command in bot.tree.get_commands():
        yield from command_lines(command.to_dict(bot.tree), "/")
    for action, handler in bot.controls.items():
        _, *arguments = inspect.signature(handler).parameters
        yield ":".join(["hunch:1", action, *(f"<{name.strip('_')}>" for name in arguments)])
    yield from (
        f"GET {route.resource.canonical}"
        for route in health_app(bot).router.routes()
        if route.method == "GET"
    )
    yield from parameter_lines("storage.open_store", open_store)
    for name in game.__all__:
        yield from api_lines(f"game.{name}", getattr(game, name))


@pytest.fixture
async def server(sqlite_url, clock, dice):
    store = open_store(sqlite_url)
    async with simulate(Settings(), store, clock, dice) as server:
        yield server
    await store.close()


async def test_the_public_surface_is_as_pinned(server):
    pinned = (FIXTURES / "surface.txt").read_text().splitlines()
    assert sorted(offered(server.env.bot)) == pinned


async def test_buttons_carry_the_pinned_ids(server):
    def ids(result):
        return [n["custom_id"] for n in walk(result.response.components) if n.get("type") == 2]

    await server.start("letters", "a", "b", games=2)
    assert ids(await server.guess("a")) == ["hunch:1:guess:1:1", "hunch:1:giveup:1:1"]
    assert ids(await server.guess("b")) == ["hunch:1:again:1:1", "hunch:1:review:1:1"]


def test_the_command_line():
    assert vars(parse_arguments(["play", "letters", "--secrets", "f"])) == {
        "command": "play",
        "mode": "letters",
        "secrets": Path("f"),
        "pack": None,
        "language": "en",
    }
    assert parse_arguments(["play", "trivia", "--pack", "f"]).pack == Path("f")
    assert parse_arguments(["play", "--language", "de"]).language == "de"
    for arguments in (["doctor"], ["backup", "f"], ["copy-db", "url"]):
        assert parse_arguments(arguments).command == arguments[0]


def test_a_released_migration_never_changes():
    digests = [hashlib.sha256(script.encode()).hexdigest()[:16] for script in schema.migrations()]
    assert digests[:1] == ["11adda64474f98b7"]


@pytest.fixture
async def released(tmp_path, database_url, clock, dice):
    """Channel 1 of the format 1 fixture, on each database."""
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
        connection.executescript((FIXTURES / "format1.sql").read_text())
    url = f"sqlite:///{tmp_path / 'released.db'}"
    if database_url.startswith("postgres"):
        copy_database(url, database_url, lambda done, total: None)
        url = database_url
    store = open_store(url)
    clock.advance(10)
    yield Channel(store, clock, dice)
    await store.close()


async def test_every_open_game_of_format_1_is_finished(released):
    async def finish(number, secret, **place):
        return (await released.beside(number, **place).guess(secret)).result

    assert [move.guess for move in (await finish(1, 82)).moves] == ["50", "90", "82"]
    assert (await finish(2, "p", server=0, venue=Venue.DIRECT)).winner == ANN
    assert (await finish(3, "m")).secrets == ("a", "m")
    assert await finish(4, "monkey") is None
    (race,) = (await released.registry.finish(released.beside(4).request())).views
    assert [(seat.player, seat.attempts) for seat in race.result.standings] == [(ANN, 2), (BOB, 3)]
    liar = await finish(5, 82)
    assert (liar.lie, [move.hint for move in liar.moves]) == (2, ["higher", "lower", "correct"])
    hosted = released.beside(6, server=0, venue=Venue.GUEST)
    seal = (await hosted.status()).seal
    assert hashlib.sha256((await hosted.guess(7)).result.proof.encode()).hexdigest() == seal
    await released.beside(8).seat_players(BOB)
    assert (await finish(8, "p")).winner == ANN
    dailies = Dailies(released.store, released.clock, released.dice)
    puzzle = await dailies.play(released.request(), "monkey")
    assert [(leader.player, leader.attempts) for leader in puzzle.leaders] == [(BOB, 1), (ANN, 2)]


async def test_a_server_of_format_1_stays_english_and_its_games_keep_english_words(released):
    servers = Servers(released.store, released.clock, released.dice)
    assert (await servers.note_discord_language(SERVER, "de")).spoken == "en"
    assert (await servers.note_discord_language(SERVER + 1, "de")).spoken == "de"
    await servers.set_language(SERVER, "de")
    assert (await released.beside(4).guess("monkey")).closed.finder == ANN
    dailies = Dailies(released.store, released.clock, released.dice)
    assert (await dailies.play(released.request(), "monkey")).record.streak == 1
    released.clock.advance(86400)
    released.dice.hide("word", "Löwe", language="de")
    assert (await dailies.play(released.request(), "Löwe")).record.streak == 2


async def test_a_game_of_format_1_is_graded_from_its_first_move(released):
    await released.guess(82)  # after 50 and 90
    record = (await Stats(released.store, released.clock).records(SERVER, ANN.id))["number"]
    assert (record.games, record.graded, record.histogram) == (2, 4, (0, 1, 1))


async def test_format_1_is_migrated_with_its_contests_first(released):
    assert await sql(released.store, "SELECT MAX(version) FROM hunch_format") == [(2,)]
    urgent = await sql(released.store, "SELECT id FROM games WHERE urgent = 1 ORDER BY id")
    assert urgent == [(6,), (7,), (9,), (10,)]


async def test_the_event_totals_and_settings_of_format_1(released):
    store, clock = released.store, released.clock
    board = await Stats(store, clock).leaderboard(SERVER, ANN.id, Measure.WINS, Span.WEEK)
    assert [(entry.player, entry.value) for entry in board.entries] == [(ANN, 1), (BOB, 1)]
    assert (await Stats(store, clock).records(SERVER, ANN.id))["number"].histogram == (0, 1)
    settings = await Servers(store, clock, released.dice).settings(SERVER)
    assert settings == ServerSettings(idle_minutes=60, zone="Europe/Paris", typed_channels=(1,))
    views = await released.sweep(3600) + await released.sweep(5)
    ended = next(view for view in views if view.rules.event and view.result)
    assert (ended.rules.event.prize, ended.result.winner) == ("A poster", ANN)
    for view in views:
        await released.outbox.delivered(view)
    assert str(CAT.id) not in await dump(store)  # who had asked for that, while it was open
