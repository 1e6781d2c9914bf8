"""Stats and leaderboards as messages, narrow enough for a phone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from chat.cards.card import Card, embed, name
from chat.cards.controls import pager
from chat.cards.result import MEDALS
from game import Player
from game.model.stats import LAST_BUCKET, Entry, Measure, Span, Tally
from game.services.scoring import RANKED_GAMES_A_DAY
from game.services.stats import Leaderboard
from game.text.typed import count

MOST_ROWS = 8
BAR_CELLS = 14
_PERIODS = {Span.WEEK: "this week", Span.MONTH: "this month", Span.ALL: "all time"}
_TITLES = {Measure.WINS: "Most wins", Measure.SKILL: "Best skill", Measure.STREAK: "Longest streak"}


def stats_card(player: Player, records: Mapping[str, Tally], in_server: bool) -> Card:
    lines = [f"{name(player)}, {'in this server' if in_server else 'in DMs and user installs'}"]
    if not records:
        lines.append("No finished games yet. Try `/number`.")
    for mode, tally in sorted(records.items(), key=lambda record: -record[1].games):
        skill = "" if tally.mean_skill is None else f" · skill {tally.mean_skill:.0f}"
        lines += [
            f"### /{mode}",
            f"{count(tally.games, 'game')} · {count(tally.wins, 'win')}{skill}",
            f"Streak {tally.streak:,} · best {tally.best_streak:,}",
            *_histogram(tally.histogram),
        ]
    footer = "The bars count finds, by the attempts that they took." if records else ""
    return Card(embed(lines, title="📊 Stats", footer=footer))


def _histogram(counts: Sequence[int]) -> list[str]:
    if not counts:
        return []
    first = next(index for index, finds in enumerate(counts) if finds)
    step = -(-(len(counts) - first) // MOST_ROWS)
    rows = {}
    for start in range(first, len(counts), step):
        last = min(start + step, len(counts))
        label = str(last) if last == start + 1 else f"{start + 1}-{last}"
        rows[f"{start + 1}+" if last == LAST_BUCKET else label] = sum(counts[start:last])
    width, tallest = max(map(len, rows)), max(rows.values())
    bars = (
        f"{label:>{width}} {'█' * -(-finds * BAR_CELLS // tallest)} {finds or ''}".rstrip()
        for label, finds in rows.items()
    )
    return ["```", *bars, "```"]


def leaderboard_card(board: Leaderboard, reader: Player, *, paging: bool) -> Card:
    """Paging is private, so that nobody turns the page that others are reading."""
    ladder = board.ladder
    entries = [replace(e, player=reader) if e.player.id == reader.id else e for e in board.entries]
    lines = [_entry_line(entry, ladder.measure) for entry in entries] or ["Nobody yet."]
    if board.own:
        place = f"{board.own.rank:,} of {board.players:,}, with {_value(board.own, ladder.measure)}"
    elif ladder.measure is Measure.SKILL:
        place = f"unranked until {ladder.fewest_graded} guesses are graded"
    else:
        place = "unranked until a win"
    lines += ["", f"{name(reader)} is {'number ' if board.own else ''}{place}."]
    footer = f"Ranked: your first {RANKED_GAMES_A_DAY} games a day with default rules and no host."
    if board.pages > 1:
        footer = f"Page {board.page + 1:,} of {board.pages:,} · {footer}"
    title = f"🏆 {_TITLES[ladder.measure]}, {_PERIODS[ladder.span]}"
    buttons = pager(board.page, board.pages, "ranks", ladder.measure, ladder.span)
    return Card(embed(lines, title=title, footer=footer), buttons, private=paging, in_place=paging)


def _entry_line(entry: Entry, measure: Measure) -> str:
    mark = MEDALS[entry.rank - 1] if entry.rank <= len(MEDALS) else f"`{entry.rank:>2}`"
    return f"{mark} {name(entry.player)} · {_value(entry, measure)}"


def _value(entry: Entry, measure: Measure) -> str:
    if measure is Measure.SKILL:
        return f"skill {entry.value:.1f}"
    wins = count(int(entry.value), "win")
    return f"{wins} in a row" if measure is Measure.STREAK else f"{wins} in {entry.games:,}"
