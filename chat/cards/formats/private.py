from chat.cards.board import Board
from chat.cards.card import Lines
from game.text.messages import msg


class PrivateBoard(Board):
    def introduction(self) -> Lines:
        return [msg("This game is yours alone, and nobody else sees it.")]
