"""What is wrong in the Developer Portal, or with the day's logins, is named before a login."""

import pytest

from tests.loopback import payloads
from tests.loopback.trouble import Trouble
from tests.process.conftest import log


async def test_an_intent_that_is_off_costs_no_login(discord, run):
    discord.message_content_allowed = False
    code, said = await run(TYPED_GUESSES="true")
    assert (code, discord.identifies, "turn on Message Content Intent" in said) == (2, 0, True)


async def test_used_up_logins_are_named_with_the_wait(discord, run):
    discord.logins_left = 0
    code, said = await run(SHARD_COUNT="1")
    assert (code, discord.identifies) == (1, 0)
    assert "used up its 1,000 logins for the day. Discord allows more in 121 minutes" in said


async def test_commands_that_discord_refuses_end_the_start_for_good(discord, run):
    discord.troubles.append(Trouble("/commands", 400, code=50035))
    code, said = await run()
    assert (code, discord.identifies) == (2, 0)
    assert "/commands: 400 Bad Request (error code: 50035)" in said


@pytest.mark.parametrize("command", [(), ("doctor",)])
async def test_an_endpoint_url_is_named(discord, run, command):
    discord.portal["interactions_endpoint_url"] = "https://example.com/interactions"
    code, said = await run(*command)
    assert (code, discord.identifies, "has an Interactions Endpoint URL" in said) == (2, 0, True)


async def test_a_new_applications_install_settings_are_named(discord, launch, run, tmp_path):
    discord.portal = payloads.portal(new=True)
    await launch()
    for said in (log(tmp_path), (await run("doctor"))[1]):
        assert "add the scope bot to Guild Install" in said
        assert "tick User Install" in said


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://hunch@127.0.0.1/hunch?schema=public", "has the parameter schema"),
        ("sqlite:///hunch.db?mode=rw", "Remove all from ?mode= on"),
    ],
)
async def test_a_url_parameter_that_means_nothing_here_is_named(run, url, cause):
    code, said = await run(DATABASE_URL=url)
    assert (code, cause in said) == (2, True), said
