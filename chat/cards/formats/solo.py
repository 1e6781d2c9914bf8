from chat.cards.board import Board
from chat.cards.card import Lines, name
from game.text.messages import msg


class SoloBoard(Board):
    def introduction(self) -> Lines:
        return [msg("Only {player} guesses.", player=name(self.view.starter))]
