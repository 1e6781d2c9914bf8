"""What a run has left behind, in a form that two runs can be compared in.

A crash takes time and costs requests, so times and Discord's ids are left out.
"""

import json
import re
from collections import Counter
from typing import NamedTuple

from tests.loopback.replies import text_of


class State(NamedTuple):
    facts: Counter  # each row, each public message as it was posted, each holder of the prize role
    boards: dict  # by game, what the board that is kept up to date says in the end


def state_of(world):
    guild, tables, boards = world.guild, world.database.rows(), {}
    del tables["requests"]
    for game in tables["games"]:
        if board := game["state"].pop("board", 0):
            boards[game["id"]] = _words(text_of(guild.messages[str(board)]))
    for pack in tables["packs"]:
        pack["draft"] = bool(pack["draft"])
    facts = Counter(
        [f"{name}: {json.dumps(_timeless(row))}" for name, rows in tables.items() for row in rows]
        + [f"message: {_words(text)}" for text in guild.shown]
        + [f"role: {member}" for member in guild.prize_holders]
    )
    return State(facts, boards)


def differences(expected, found):
    """All but the boards that the bot has lost track of."""
    return [
        *(f"missing {fact}" for fact in expected.facts - found.facts),
        *(f"extra {fact}" for fact in found.facts - expected.facts),
        *(f"board: {text}" for game, text in found.boards.items() - expected.boards.items()),
    ]


def lost_boards(expected, found):
    return expected.boards.keys() - found.boards.keys()


def _words(text):
    """A result that the outbox posts does not repeat the winning guess, as an answer does."""
    text = re.sub(r"^player\d guessed \w+\n🎉 ", "", text, flags=re.M)
    return re.sub(r"<t:\d+", "<t:", text).strip().replace("\n", " / ")


def _timeless(value):
    """Every float that is stored is a time or a duration."""
    if isinstance(value, dict):
        return {key: _timeless(one) for key, one in value.items() if not isinstance(one, float)}
    return [_timeless(one) for one in value] if isinstance(value, list) else value
