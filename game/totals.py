"""What a game that has ended adds to its players' totals, in the transaction that ends it."""

from collections.abc import Collection, Sequence
from datetime import date
from functools import lru_cache

from game import grading
from game.model import Ending, Format, Game, Hint, Move, Rules, Seat, Venue
from game.modes import make_rules, mode_of
from game.store import Transaction
from game.tally import Score, Span, Standing, Tally
from game.zones import local_date

RANKED_GAMES_A_DAY = 10
_LEFT_BY_STARTER = (Ending.GAVE_UP, Ending.ABANDONED, Ending.EXPIRED)


@lru_cache(maxsize=256)
def is_standard(rules: Rules) -> bool:
    """Default options and a random secret, in any format."""
    return rules == make_rules(rules.mode, format=rules.format)


def scores(game: Game, moves: Sequence[Move], seats: Sequence[Seat]) -> list[Score]:
    by_player = {seat.player.id: _outcome(game, seat) for seat in seats}
    for hunt in grading.hunts(game.rules, moves):
        if hunt[-1].hint is Hint.CORRECT:
            by_player[hunt[-1].player].finds += (len(hunt),)
    if not mode_of(game.rules).lies:
        for grade in grading.grade(game.rules, moves, game.secrets):
            if grade.skill is not None:
                by_player[grade.move.player].skill += grade.skill
                by_player[grade.move.player].graded += 1
    return list(by_player.values())


def _outcome(game: Game, seat: Seat) -> Score:
    player = seat.player
    if game.ending is not Ending.PLAYED_OUT:
        return Score(
            player, False, player.id == game.starter.id and game.ending in _LEFT_BY_STARTER
        )
    if game.rules.format is Format.TOGETHER:
        return Score(player, won=seat.found > 0, lost=False)
    won = game.winner is not None and game.winner.id == player.id
    return Score(player, won, not won)


def add_up(
    tx: Transaction,
    game: Game,
    moves: Sequence[Move],
    seats: Sequence[Seat],
    now: float,
    without: Collection[int],
) -> None:
    if not seats:
        return
    server, mode = game.place.server, game.rules.mode
    tx.totals.lock(server)
    ranked = game.place.venue is Venue.SERVER and is_standard(game.rules)
    today = local_date(now, tx.servers.settings(server).zone) if ranked else None
    for score in scores(game, moves, seats):
        if score.player.id in without:
            continue
        record = tx.totals.record(server, score.player.id, mode)
        tx.totals.save_record(server, score.player.id, mode, record.after(score), now)
        if today:
            _rank(tx, server, score, today)


def _rank(tx: Transaction, server: int, score: Score, today: date) -> None:
    stored, standings = tx.totals.standings(server, score.player.id), {}
    for span in Span:
        standing, period = stored.get(span), span.period(today)
        # A change of time zone can set the date back, which must not bring a fresh day.
        if standing is None or standing.period < period:
            standing = Standing(period, Tally())
        if span is Span.DAY and standing.tally.games >= RANKED_GAMES_A_DAY:
            return
        standings[span] = Standing(standing.period, standing.tally.after(score))
    tx.totals.save_standings(server, score.player, standings)
