"""Who may guess, whose attempts are spent, and who sees the hints. No format knows any mode."""

from game.formats.base import Play, Solo, Together
from game.formats.daily import Daily
from game.formats.event import Event
from game.formats.race import Race
from game.formats.turns import Turns
from game.model.values import Format, Rules

_FORMATS: dict[Format, Play] = {
    Format.TOGETHER: Together(),
    Format.SOLO: Solo(),
    Format.RACE: Race(),
    Format.TURNS: Turns(),
    Format.EVENT: Event(),
    Format.DAILY: Daily(),
}


def format_of(rules: Rules) -> Play:
    return _FORMATS[rules.format]
