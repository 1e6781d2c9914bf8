"""A review as a private message, in pages."""

from chat.cards.card import Card, embed, name
from chat.cards.controls import pager
from chat.cards.result import MARKS
from game.play import wording
from game.services.review import Review
from game.text.typed import count

PAGE = 12
FOOTER = "Skill: how well a guess split what was left. Luck: attempts that the answer saved you."


def square(skill: int | None) -> str:
    if skill is None:
        return "⬜"
    return "🟩" if skill >= 90 else "🟨" if skill >= 50 else "🟥"


def review_card(review: Review, game: int, page: int | None) -> Card:
    """With no page, the first one, as a new message."""
    pages = max(-(-len(review.grades) // PAGE), 1)
    shown = min(max(page or 0, 0), pages - 1)
    several = len(review.players) > 1
    whose = "Everyone" if several else name(next(iter(review.players.values())))
    lines = [f"{whose}: {wording.review_summary(review.grades)}", ""]
    for grade in review.grades[shown * PAGE :][:PAGE]:
        move = grade.move
        if grade.attempt == 1 and review.rules.rounds > 1:
            lines.append(f"**Game {move.round + 1}**")
        by = f" · {name(review.players[move.player])}" if several else ""
        choices = count(grade.candidates, "candidate")
        lines.append(
            f"{square(grade.skill)} **{move.guess}** {MARKS[move.hint]} from {choices}{by}"
        )
        lines.append(f"└ {wording.graded(grade)}")
    title = "Review" if pages == 1 else f"Review, page {shown + 1} of {pages}"
    buttons = pager(shown, pages, "grades", game)
    return Card(
        embed(lines, title=title, footer=FOOTER), buttons, private=True, in_place=page is not None
    )
