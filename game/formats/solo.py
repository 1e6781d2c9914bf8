"""Solo: only the starter guesses."""

from game.formats.base import Game
from game.model.errors import BadOption, NotAllowed
from game.model.values import Request, Rules, Seat
from game.text.messages import msg


class Solo(Game, frozen=True):
    @classmethod
    def check(cls, rules: Rules) -> None:
        if cls.has_host(rules):
            raise BadOption(msg("A host cannot guess, so a hosted game cannot be solo."))

    def admit(self, seat: Seat, request: Request, now: float) -> None:
        if seat.player.id != self.starter.id:
            problem = msg(
                "Only {starter} guesses in this solo game. "
                "Start your own in another channel or a thread."
            )
            raise NotAllowed(problem(starter=self.starter.name))
