"""A review as a private card, in pages."""

from chat.cards.card import BLUE, Card, Lines, bold, marked, name
from chat.cards.controls import pager
from chat.cards.moves import MARKS
from game.play import wording
from game.services.review import Review
from game.text.messages import joined, msg, plural

PAGE = 12
_FOOTER = msg(
    "Skill: how well a guess split what was left. Luck: attempts that the answer saved you."
)
_GUESS = plural("{guess} from {count} candidate", "{guess} from {count} candidates")


def square(skill: int | None) -> str:
    if skill is None:
        return "⬜"
    return "🟩" if skill >= 90 else "🟨" if skill >= 50 else "🟥"


def review_card(review: Review, game: int, page: int | None) -> Card:
    """With no page, the first one, as a new message."""
    pages = max(-(-len(review.grades) // PAGE), 1)
    shown = min(max(page or 0, 0), pages - 1)
    several = len(review.players) > 1
    whose = msg("Everyone") if several else name(next(iter(review.players.values())))
    lines: Lines = [joined(": ", [whose, wording.review_summary(review.grades)]), ""]
    for grade in review.grades[shown * PAGE :][:PAGE]:
        move = grade.move
        if grade.attempt == 1 and review.rules.rounds > 1:
            lines.append(bold(msg("Game {number}", number=move.round + 1)))
        guess = _GUESS(guess=f"**{move.guess}** {MARKS[move.hint]}", count=grade.candidates)
        by = name(review.players[move.player]) if several else None
        lines.append(marked(square(grade.skill), joined(" · ", [guess, by])))
        lines.append(marked("└", wording.graded(grade)))
    title = msg("Review")
    if pages > 1:
        title = msg("Review, page {page} of {pages}", page=shown + 1, pages=pages)
    buttons = pager(shown, pages, "grades", game)
    return Card(lines, BLUE, title, _FOOTER, buttons, private=True, in_place=page is not None)
