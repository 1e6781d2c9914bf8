"""What only an event's messages say."""

from chat.cards.card import GREY, Card, embed, name
from chat.cards.escape import escape_prize
from game import EventTerms, Hints, View
from game.play.views import Result
from game.text.typed import count

TITLE = "🎁 Guess the Number Event"
_HINTS = {Hints.NONE: "No hints", Hints.PRIVATE: "Private hints", Hints.PUBLIC: "Public hints"}


def terms_lines(view: View, terms: EventTerms) -> list[str | None]:
    pause = f", {count(terms.cooldown, 'second')} between guesses" if terms.cooldown else ""
    return [
        *_prize_lines(terms),
        f"Open to <@&{terms.required_role}>" if terms.required_role else None,
        f"{_HINTS[terms.hints]}{pause}. If nobody hits, the nearest guess wins.",
        "A new round follows each result." if terms.repeat else None,
        f"Hosted by {name(view.starter)}, who cannot play or see the number.",
    ]


def tally(view: View) -> str:
    return f"{count(view.players, 'player')} · {count(view.guesses, 'guess', 'guesses')}"


def winner_lines(view: View, terms: EventTerms, result: Result) -> list[str | None]:
    if result.nearest is None:
        return ["There is no winner.", tally(view)]
    guess, distance = result.nearest.guess, result.nearest.distance
    how = f" with the nearest guess, {guess}, off by {distance:,}" if distance else ""
    return [
        f"🏆 {name(result.nearest.player)} wins{how}!",
        *_prize_lines(terms),
        f"⚠️ The role could not be given: {result.role_problem}." if result.role_problem else None,
        tally(view),
    ]


def closed_board(view: View) -> Card:
    lines = ["This round is over.", tally(view), f"Seal: `{view.seal}`"]
    return Card(embed(lines, GREY, TITLE), view=view)


def role_warning(view: View) -> Card:
    assert view.rules.event and view.result and view.result.winner
    text = (
        f"⚠️ {name(view.result.winner)} (<@{view.result.winner.id}>) won your event, but Hunch "
        f"could not give them <@&{view.rules.event.winner_role}>: {view.result.role_problem}."
    )
    return Card(text=text, ping=view.starter, view=view)


def _prize_lines(terms: EventTerms) -> list[str | None]:
    return [
        f"**Prize:** {escape_prize(terms.prize)}" if terms.prize else None,
        f"**Winner's role:** <@&{terms.winner_role}>" if terms.winner_role else None,
    ]
