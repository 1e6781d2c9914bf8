import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.cards.escape import escape
from tests.commands.server import private, public


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@123> <t:1>", "\\<@\u200b123\\> \\<t:1\\>"),
        ("[a](b) [c](d)", "\\[a\\](b) \\[c\\](d)"),
        ("x\n  # Big", "x \\# Big"),
        ("- item", "\\- item"),
        ("1. item", "1\\. item"),
        ("https://a.b discord.gg/c", "https:\u200b//a.b discord.\u200bgg/c"),
        ("\u202eevil", "evil"),
        ("**a**_b_||c||`d`\\", "\\*\\*a\\*\\*\\_b\\_\\|\\|c\\|\\|\\`d\\`\\\\"),
        ("Zoë 👩‍🚀 O'Neil-Smith", "Zoë 👩‍🚀 O'Neil-Smith"),
    ],
)
def test_markup_is_shown_as_text(typed, sent):
    assert escape(typed) == sent


@given(st.text("\\*_[]<#a \n"), st.integers(2, 20))
def test_a_cut_leaves_no_markup_live(text, limit):
    escaped = escape(text, limit)
    assert len(escaped) <= limit
    assert not re.search(r"[\\*_\[\]<#\n]", re.sub(r"\\.", "", escaped))


async def test_a_hostile_name_is_plain_text_and_pings_nobody(server):
    troll = server.member("@everyone [x](https://e.vil)")
    await server.start("number", 82, by=troll)
    for shown in (public(await server.guess(5, by=troll)), private(await server.slash("giveup"))):
        assert "@\u200beveryone \\[x\\](https:\u200b//e.vil)" in shown
    for request in server.requests("POST", "/callback"):
        assert request.json["data"]["allowed_mentions"] == {"parse": []}
