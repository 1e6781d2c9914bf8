"""The review of a game that has ended."""

from dataclasses import dataclass, replace

from game.formats import format_of
from game.model.errors import Reason, Refusal
from game.model.values import Hints, Player, Request, Result, Rules
from game.play import grading
from game.play.grading import Grade
from game.services.results import stored_result
from game.services.store import Store, Transaction
from game.text.messages import msg


@dataclass(frozen=True, slots=True)
class Review:
    rules: Rules
    grades: list[Grade]
    players: dict[int, Player]  # those whose guesses are graded


def review_of(rules: Rules, result: Result, reader: Player) -> Review:
    """Where each had a hunt of their own, the reader's; for an onlooker, the leader's."""
    players = {seat.player.id: seat.player for seat in result.standings}
    if players and format_of(rules).hints(rules) is not Hints.PUBLIC:
        chosen = players.get(reader.id, result.standings[0].player)
        players = {chosen.id: chosen}
    moves = [move for move in result.moves if move.player in players]
    return Review(rules, grading.grade(rules, moves, result.secrets), players)


async def load_review(store: Store, request: Request) -> Review:
    def work(tx: Transaction) -> Review:
        game = tx.games.get(request.game or 0)
        if game is None or game.place.channel != request.place.channel:
            raise Refusal(Reason.STALE, msg("That game is no longer stored."))
        result = stored_result(tx, game)
        if not (result and result.moves and grading.has_review(game.rules)):
            raise Refusal(Reason.NOT_ALLOWED, msg("That game has no review."))
        own = tx.games.seat(game.id, request.player.id)
        if own and own not in result.standings:  # a racer outside the best ten
            moves = tuple(tx.games.moves(game.id, own.player.id))
            result = replace(result, moves=moves, standings=(own,), secrets=game.secrets)
        return review_of(game.rules, result, request.player)

    return await store.read(work)
