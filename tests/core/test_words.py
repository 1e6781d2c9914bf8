import pytest

from game import Reason, Source, make_rules
from game.modes import words
from game.modes.words import Words, all_words, common_words
from game.play import wording
from game.play.grading import grade
from scripts import word_lists
from tests.support import BOB, EVE, plain, refused, seen


def listed(space):
    return [space.at(index) for index in range(space.size)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((word, word) for word in ("colour", "color", "walked", "email", "realise", "realize")),
        *((word, word) for word in ("monday", "ok", "wifi", "donut", "admin", "intro", "shorn")),
        ("English", "english"),
        *(("Apple", "apple"), (' "ZEBRA!" ', "zebra"), ("Café", "cafe"), ("ｃａｔ", "cat")),
    ],
)
async def test_ordinary_guesses_work_as_typed(channel, typed, meant):
    await channel.start("word", "monkey")
    assert (await channel.guess(typed)).move.guess == meant


@pytest.mark.parametrize("typed", ["asdfg", "mmm zzz", "", "42", "zzzzzz", "ice cream", "кот"])
async def test_a_non_word_is_refused_at_no_cost(channel, typed):
    await channel.start("word", "monkey")
    before = await channel.stored()
    assert refused(await channel.try_guess(typed)) in (Reason.UNREADABLE, Reason.OUT_OF_RANGE)
    assert await channel.stored() == before


def test_the_lists_are_sorted_and_clean():
    secrets, guesses = listed(common_words()), listed(all_words())
    assert secrets == sorted(set(secrets) & set(guesses))
    assert guesses == sorted(set(guesses))
    assert not words.slurs() & set(guesses)
    assert not {"walked", "apples", "went", "bigger", "colour", "color"} & set(secrets)


@pytest.mark.skipif(not word_lists.SCOWL.is_dir(), reason="Debian's scowl is not installed")
def test_the_script_rebuilds_the_lists():
    assert word_lists.build() == (listed(all_words()), listed(common_words()))


async def test_the_board_names_the_nearest_guesses_and_no_other_word(channel):
    await channel.start("word", "monkey")
    view = await channel.guess("apple", "zebra", "money", "monkeys", "cat")
    assert plain(wording.possibilities(view)) == "Still possible: after money, before monkeys"


async def test_a_review_grades_over_the_possible_secrets(channel):
    secrets = listed(common_words())
    middle = secrets[len(secrets) // 2]
    await channel.start("word", "zoom")
    view = await channel.guess(middle, "abacus", "walked", "zoom")
    first, ruled_out, off_the_list, _ = grade(view.rules, view.result.moves, ["zoom"])
    assert (first.candidates, first.skill, ruled_out.skill) == (len(secrets), 100, 0)
    assert off_the_list.candidates == len(secrets) // 2
    assert 0 < off_the_list.skill < 100


async def test_a_host_may_choose_any_word_of_the_dictionary(channel):
    rules = make_rules("word", source=Source.HOST)
    assert refused(await channel.registry.start(channel.request(EVE), rules, ["two words"]))
    seen(await channel.registry.start(channel.request(EVE), rules, ["Zygotes"]))
    assert refused(await channel.try_guess("qwrty")) is Reason.OUT_OF_RANGE
    assert (await channel.guess("zygote", "zygotes")).result.winner


async def test_no_slur_is_played_even_where_any_letters_are_a_guess(channel):
    rules, slur = make_rules("word", source=Source.HOST), min(words.slurs())
    assert refused(await channel.registry.start(channel.request(EVE), rules, [slur]))
    seen(await channel.registry.start(channel.request(EVE), rules, ["quicksort"]))
    assert refused(await channel.try_guess(slur)) is Reason.OUT_OF_RANGE
    assert refused(await channel.try_guess("q" * 41)) is Reason.UNREADABLE


@pytest.mark.parametrize(("mode", "typed"), [("char", "\u212a"), ("letters", " \u212a ")])
async def test_whether_a_guess_is_refused_does_not_depend_on_the_secret(channel, mode, typed):
    for number, secret in enumerate("kp"):
        here = channel.beside(number)
        await here.start(mode, secret)
        assert refused(await here.try_guess(typed)) is Reason.UNREADABLE


async def test_a_game_outlives_a_change_of_the_lists(channel, monkeypatch):
    await channel.start("word", "monkey")
    await channel.guess("money")
    await channel.guess("month", by=BOB)
    monkeypatch.setattr("game.modes.word.common_words", lambda: Words(["apple", "zebra"]))
    monkeypatch.setattr("game.modes.words._load", lambda name: ("apple", "zebra"))
    assert (await channel.guess("Monkey")).result.secrets == ("monkey",)
