from chat.cards.board import Board
from chat.cards.card import Lines, marked, name
from chat.cards.standings import MOST_NAMED, the_rest
from game import Result
from game.modes import mode_of
from game.play.grading import narrowing
from game.text.messages import msg


class TogetherBoard(Board):
    def credit(self, result: Result) -> Lines:
        if self.view.players < 2 or not mode_of(self.view.rules).has_range:
            return super().credit(result)
        shares = narrowing(self.view.rules, result.moves)
        players = sorted((seat.player for seat in result.standings), key=lambda p: -shares[p.id])
        found = None
        if result.winner and self.view.rules.rounds == 1:
            found = marked("🏆", msg("Found by {player}", player=name(result.winner)))
        return [
            found,
            msg("Who narrowed it down:"),
            *(
                msg("{percent}% {player}", percent=round(100 * shares[one.id]), player=name(one))
                for one in players[:MOST_NAMED]
            ),
            the_rest(len(players)),
        ]
