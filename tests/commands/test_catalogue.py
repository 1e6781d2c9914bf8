"""No word that a player reads escapes the catalogue.

The pseudo-language writes each message of the template in full-width letters. So any plain letter
in what the bot sends is a value, or has escaped.
"""

import gettext
import io
import re
import sys
from contextlib import suppress
from string import ascii_letters

import pytest
from babel.messages.pofile import read_po

from cli.terminal import play
from game import make_rules
from game.modes import MODES, space_of
from game.text.messages import Language
from scripts import messages
from tests.loopback.checks import walk
from tests.support import DRAWN_MODES

WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
READ = ("content", "title", "description", "text", "label", "placeholder")
VALUES = {
    *MODES,
    "daily",
    "party",
    "Ann",
    "Bob",
    "Cat",
    "Eve",
    "Champion",
    "apple",
    "monkey",
    "zebra",
    "UTC",
}


def ids(catalogue):
    return {
        message.id if isinstance(message.id, str) else tuple(message.id)
        for message in catalogue
        if message.id
    }


with messages.TEMPLATE.open("rb") as template:
    KNOWN = ids(read_po(template))


class Pseudo(gettext.NullTranslations):
    def gettext(self, message):
        return self.widen(message) if message in KNOWN else message

    def ngettext(self, one, many, count):
        message = one if count == 1 else many
        return self.widen(message) if (one, many) in KNOWN else message

    def widen(self, message):
        return re.sub(
            r"\{\w+\}|\w", lambda m: m[0] if len(m[0]) > 1 else m[0].translate(WIDE), message
        )


def escaped(text):
    """The words in plain letters, other than values, links, timestamps and seals."""
    text = re.sub(r"https:\S+|<t:\d+:[Rf]>|\b[0-9a-f]{16,}", "", text)
    return set(re.findall("[A-Za-z]{2,}", text)) - VALUES


def test_the_template_is_up_to_date():
    assert ids(messages.collect()) == KNOWN, "run `make messages`"


async def test_every_description_of_a_command_is_in_it(server):
    tree = server.env.bot.tree
    nodes = walk([command.to_dict(tree) for command in tree.get_commands()])
    assert {node["description"] for node in nodes if "description" in node} <= KNOWN


async def play_everything(server):
    lobby = await server.slash("party", games="number", rounds=1)
    await server.press(lobby, "Join", server.bob)
    await server.press(lobby, "Start")
    await server.guess(50)
    for seconds in (60, 10, 5):
        await server.wait(seconds)
    await server.press(server.channel.last_message, "My place")
    for _ in range(2):
        await server.slash("pack add", server.host, name="1", file=("1", b"5\napple\n"))
    await server.slash("trivia", server.host, pack="1")
    await server.guess(1, 9)
    await server.slash("giveup", server.host)
    await server.press(await server.slash("help"), "More")
    for mode in DRAWN_MODES:
        space = space_of(make_rules(mode))
        secret, miss = ("monkey", "apple") if mode == "word" else (space.at(9), space.at(3))
        for format in ("together", "solo", "race", "turns"):
            opened = await server.start(mode, *[secret] * make_rules(mode).rounds, format=format)
            if format == "turns":
                await server.press(opened, "Join", server.bob)
                await server.press(opened, "Start")
            await server.guess("?", miss, miss)
            await server.guess(secret, by=server.bob)
            await server.slash("status")
            await server.slash("giveup", server.cat)
            await server.wait(45)
            await server.slash("giveup")
        await server.submit(await server.slash(mode, host=True), "?")
    await server.start("number", 82)
    await server.press(await server.guess(50, 82), "Review")
    await server.event(
        5,
        server.host,
        winner_role=server.guild.create_role("Champion"),
        attempts=100,
        high=50,
        repeat=True,
    )
    await server.guess(6, 7)
    await server.wait(3600)
    await server.slash("event stop", server.host)
    server.dice.hide("word", "monkey")
    await server.submit(await server.press(await server.slash("daily"), "Guess"), "zebra")
    await server.press(await server.slash("daily", guess="monkey"), "Share")
    await server.slash("settings news", server.host, channel=server.channel)
    await server.event(5, ending="deadline", winners=2, starts_in=1)
    await server.wait(60)
    for player in (server.ann, server.bob, server.cat):
        await server.guess(7, by=player)
    for seconds in (3600, 1, 3 * 86400 + 20 * 3600):
        await server.wait(seconds)
    await server.slash("event reroll", server.host, player=server.ann)
    await server.slash("event history", server.host)
    await server.slash("settings always", server.host, game="number")
    await server.slash("settings ban", server.host, player=server.bob)
    await server.guess(1, by=server.bob)
    for command in (
        "help",
        "stats",
        "leaderboard",
        "privacy export",
        "privacy delete",
        "settings show",
        "settings reset",
    ):
        await server.slash(command, server.host if "settings" in command else None)


async def test_no_word_escapes_it_in_discord(server, monkeypatch):
    async def press(on, label, by=None):
        return await plain_press(on, Pseudo().widen(label), by)

    plain_press = server.press
    monkeypatch.setattr(server, "press", press)
    server.env.bot.sender.language = Language(Pseudo())
    before = len(server.env.http_requests)
    await play_everything(server)
    bodies = [request.json for request in server.env.http_requests[before:]]
    said = [node[key] for node in walk(bodies) for key in READ if isinstance(node.get(key), str)]
    assert (len(said) > 300, escaped("\n".join(said))) == (True, set())


@pytest.mark.parametrize("mode", DRAWN_MODES)
def test_no_word_escapes_it_in_the_terminal(mode, monkeypatch, capsys, dice):
    dice.hide(mode, "monkey" if mode == "word" else space_of(make_rules(mode)).at(1))
    typed = ["?", mode, "?", *"1", "apple", "monkey", *"ab2", "0"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed) + "\n"))
    with suppress(EOFError):
        play(draw=dice, language=Language(Pseudo()))
    said = capsys.readouterr().out
    best_guesses = set(re.findall(r"(?<=ｂｅｓｔ )\w+", said))
    assert (len(said) > 300, escaped(said) - best_guesses) == (True, set())
