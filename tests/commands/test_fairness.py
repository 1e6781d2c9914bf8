"""What somebody who wants to spoil a game cannot do."""

import discord
import pytest

from game import Player
from tests.commands.server import buttons, private, public, text
from tests.support import ANN, BOB


async def test_a_quick_finder_cannot_shut_the_others_out_of_a_race(server):
    await server.start("number", 82, format="race")
    done = await server.guess(82, by=server.bob)
    assert "In the first minute, only Ann" in private(
        await server.press(done, "Finish", server.bob)
    )
    await server.wait(60)
    assert "Bob wins" in public(await server.press(done, "Finish", server.bob))
    assert "Nobody yet" in public(await server.slash("leaderboard"))  # a race of one


async def test_a_race_that_is_given_up_goes_to_the_best_other_finder(server):
    await server.start("number", 82, format="race")
    await server.guess(82)
    await server.guess(50, 82, by=server.bob)
    assert "Bob wins!\n🥇 Bob" in public(await server.slash("giveup"))
    assert "🥇 Bob · 1 win" in public(await server.slash("leaderboard"))


async def test_a_racer_who_gives_up_concedes_only_their_own_hunt(server):
    opened = await server.start("number", 82, format="race")
    conceded = await server.press(await server.guess(50), "Give up")
    assert ("82" in private(conceded), buttons(conceded)) == (False, ["Finish"])
    assert "You have finished" in private(await server.guess(82))
    await server.guess(82, by=server.bob)
    assert "Bob wins" in public(await server.press(opened, "Finish"))


@pytest.mark.parametrize("format", ["together", "race"])
async def test_only_staff_end_a_game_that_a_moderator_hosts(server, format):
    teacher = server.member("Teacher", manage_messages=True)
    form = await server.slash("number", teacher, host=True, format=format)
    await server.submit(form, 82, teacher)
    opened = await server.guess(82 if format == "race" else 50)
    await server.wait(170 if format == "race" else 16 * 60)
    ending = server.press(opened, "Finish" if format == "race" else "Give up")
    assert "Teacher is hosting" in private(await ending)
    assert "82" in public(await server.slash("giveup", server.member("Mod", manage_messages=True)))


async def test_alone_a_loss_is_a_loss(server):
    for guesses in ([82], range(1, 8), [82]):
        await server.start("number", 82)
        await server.guess(*guesses)
    board = await server.ann.slash(server.channel, "leaderboard", by="streak")
    assert "1 win in a row" in public(board)


@pytest.mark.parametrize(("high", "attempts"), [(10, "1 attempt "), (59, "5 attempts")])
async def test_an_events_default_attempts_cover_a_tenth_at_most(server, high, attempts):
    opened = await server.event(5, high=high)
    assert (attempts in public(opened), opened.followups) == (True, [])


@pytest.mark.parametrize(
    "options", [{"high": 10, "attempts": 10}, {"hints": "private", "attempts": 10}]
)
async def test_the_host_is_warned_of_a_certain_win(server, options):
    (warning,) = (await server.event(5, **options)).followups
    assert (warning.ephemeral, "can win for sure" in text(warning)) == (True, True)


async def test_a_round_of_turns_that_times_out_shows_its_letter(server):
    lobby = await server.start("letters", "q", "z", games=2, format="turns")
    await server.press(lobby, "Join", server.bob)
    await server.press(lobby, "Start")
    for letter in "abcde":
        await server.guess(letter)
        if letter in "abc":
            await server.guess(
                letter.replace("a", "f").replace("b", "g").replace("c", "h"), by=server.bob
            )
        else:
            await server.wait(45)
    assert "Game 1 ran out of time. It was q" in text(server.channel.last_message)


async def test_a_mere_reader_cannot_start_a_game_by_its_button(server):
    deny = {server.bob: discord.PermissionOverwrite(send_messages=False)}
    server.channel = server.guild.create_text_channel("news", overwrites=deny)
    await server.start("number", 82)
    result, games = await server.guess(82), await server.slash("help", server.bob)
    for message, label in ((result, "Play again"), (games, "/number"), (games, "/party")):
        answer = await server.press(message, label, server.bob)
        assert "needs the Send Messages permission" in private(answer)


async def test_the_host_learns_where_a_prize_role_could_not_be_checked(server):
    host, prize = server.host, server.guild.create_role("Prize")
    hidden = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    server.guild.create_text_channel("___hidden___", overwrites=hidden)  # as Discord sends it
    (warning,) = (await server.event(5, host, winner_role=prize)).followups
    assert "cannot see 1 channel, so it could not check what Prize may do" in text(warning)


async def test_a_card_has_only_a_players_newest_name(channel):
    renamed = Player(ANN.id, "Anne")
    await channel.start("letters", "a", "b", rounds=2)
    await channel.guess("a")
    await channel.guess("z", by=BOB)
    view = await channel.guess("b", by=renamed)
    assert ("'Ann'" in repr(view), view.result.winner) == (False, renamed)
