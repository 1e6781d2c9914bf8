"""What a game that has ended adds to its players' totals, in the transaction that ends it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from game.model.stats import Score, Span, Standing, Tally
from game.model.values import Ending, Format, Game, Rules, Seat, Venue
from game.modes.base import make_rules
from game.services.store import Transaction
from game.text.zones import local_date

RANKED_GAMES_A_DAY = 10
_LEFT_BY_STARTER = (Ending.GAVE_UP, Ending.ABANDONED, Ending.EXPIRED)


@lru_cache(maxsize=256)
def is_standard(rules: Rules) -> bool:
    """Default options and a random secret, in any format."""
    return rules == make_rules(rules.mode, format=rules.format)


def is_ranked(game: Game) -> bool:
    in_server = game.place.server != 0 and game.place.venue is not Venue.DIRECT
    unopposed = game.rules.format is Format.RACE and game.players < 2
    return in_server and is_standard(game.rules) and not unopposed


def score_of(game: Game, seat: Seat) -> Score:
    player = seat.player.id
    won = game.winner is not None and game.winner.id == player
    if game.ending is not Ending.PLAYED_OUT:
        lost = not won and player == game.starter.id and game.ending in _LEFT_BY_STARTER
    elif game.rules.format is Format.TOGETHER:
        won = seat.found > 0
        lost = not won and game.players == 1
    else:
        lost = not won
    return Score(won, lost, seat.skill, seat.graded, seat.finds)


def add_up(tx: Transaction, game: Game, seats: Sequence[Seat], now: float) -> None:
    """It takes a few statements, however many have played."""
    if not seats:
        return
    server, mode = game.place.server, game.rules.mode
    scores = {seat.player.id: score_of(game, seat) for seat in seats}
    tx.totals.lock(server)
    records = tx.totals.records_in(server, mode, scores.keys())
    tx.totals.save_records(server, mode, {p: r.after(scores[p]) for p, r in records.items()}, now)
    if is_ranked(game):
        today = local_date(now, tx.servers.settings(server).zone)
        periods = {span: span.current(today) for span in Span}
        stored = tx.totals.standings(server, scores.keys())
        ranked = {
            s.player: _ranked(stored[s.player.id], scores[s.player.id], periods) for s in seats
        }
        tx.totals.save_standings(server, ranked)


def _ranked(
    stored: Mapping[Span, Standing], score: Score, periods: Mapping[Span, range]
) -> dict[Span, Standing]:
    """A player's standings after one more game; none, once they are past the day's limit."""
    standings = {}
    for span, current in periods.items():
        standing = stored.get(span)
        if standing is None or standing.period not in current:
            standing = Standing(current.start, Tally())
        if span is Span.DAY and standing.tally.games >= RANKED_GAMES_A_DAY:
            return {}
        standings[span] = Standing(standing.period, standing.tally.after(score))
    return standings
