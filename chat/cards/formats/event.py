from chat.cards.board import Board
from chat.cards.card import Card, Lines, marked, name, when
from chat.cards.controls import Button, Menu
from chat.cards.escape import escape_prize
from chat.cards.standings import attempts_each, wins
from chat.roles import describe_problem
from game import Hints, Result
from game.formats.event import terms_of
from game.model.notices import NoticeKind
from game.text.messages import Text, joined, msg, plural

_HINTS = {
    Hints.NONE: msg("No hints."),
    Hints.PRIVATE: msg("Private hints."),
    Hints.PUBLIC: msg("Public hints."),
}


class EventBoard(Board):
    def card(self) -> Card:
        view, result = self.view, self.view.result
        kind = view.notice.kind if view.notice else NoticeKind.POST
        if result and kind is NoticeKind.WARNING:
            return self._role_warning(result)
        announces = result and kind is NoticeKind.POST and not view.private
        return super().card()._replace(ping=result.winner if result and announces else None)

    def is_fresh(self) -> bool:
        return self.view.move is None  # its own board always gives the terms

    def menus(self) -> list[Menu]:
        return []

    def closed_board(self) -> Lines:
        return [msg("This round is over."), self._count()]

    def title(self) -> Text:
        return marked("🎁", msg("Guess the Number Event"))

    def introduction(self) -> Lines:
        terms = terms_of(self.view.rules)
        pause = plural("{count} second between guesses.", "{count} seconds between guesses.")
        how = [
            _HINTS[terms.hints],
            pause(count=terms.cooldown) if terms.cooldown else None,
            msg("If nobody hits, the nearest guess wins."),
        ]
        return [
            *self._prizes(),
            msg("Open to {role}", role=f"<@&{terms.required_role}>")
            if terms.required_role
            else None,
            joined(" ", how),
            msg("A new round follows each result.") if terms.repeat else None,
            msg(
                "Hosted by {host}, who cannot play or see the number.", host=name(self.view.starter)
            ),
        ]

    def status(self) -> Lines:
        ends = msg("Ends {when}", when=when(self.view.deadline))
        return [] if self.view.move else [joined(" · ", [self._count(), ends])]

    def attempts(self) -> Text:
        return super().attempts() if self.view.player else attempts_each(self.view)

    def buttons(self) -> list[Button]:
        return super().buttons()[:1]  # it cannot be given up

    def summary(self, result: Result) -> Lines:
        if (nearest := result.nearest) is None:
            return [msg("There is no winner."), self._count()]
        won = wins(nearest.player)
        if nearest.distance:
            won = msg("🏆 {player} wins with the nearest guess, {guess}, off by {distance}!")(
                player=name(nearest.player), guess=nearest.guess, distance=nearest.distance
            )
        no_role = None
        if result.role_problem:
            why = describe_problem(result.role_problem)
            no_role = marked("⚠️", joined(" ", [msg("The role could not be given."), why]))
        return [won, *self._prizes(), no_role, self._count()]

    def result_buttons(self, result: Result) -> list[Button]:
        return []

    def _count(self) -> Text:
        players = plural("{count} player", "{count} players", count=self.view.players)
        guesses = plural("{count} guess", "{count} guesses", count=self.view.guesses)
        return joined(" · ", [players, guesses])

    def _prizes(self) -> Lines:
        terms = terms_of(self.view.rules)
        role = msg("**Winner's role:** {role}", role=f"<@&{terms.winner_role}>")
        return [
            msg("**Prize:** {prize}", prize=escape_prize(terms.prize)) if terms.prize else None,
            role if terms.winner_role else None,
        ]

    def _role_warning(self, result: Result) -> Card:
        assert result.winner
        text = msg(
            "{player} ({mention}) won your event, but Hunch could not give them {role}.",
            player=name(result.winner),
            mention=f"<@{result.winner.id}>",
            role=f"<@&{terms_of(self.view.rules).winner_role}>",
        )
        line = joined(" ", ["⚠️", text, describe_problem(result.role_problem)])
        return Card([line], ping=self.view.starter, view=self.view)
