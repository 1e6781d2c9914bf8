"""The help screen."""

from chat.cards.card import BLUE, Card, bold, marked
from game.modes import MODES
from game.play import wording
from game.text.messages import msg


def help_card() -> Card:
    lines = [
        msg("Hunch hides something. You guess, and it says higher or lower."),
        "",
        bold(msg("Start a game")),
        *(marked(f"`/{name}`", wording.summary(mode)) for name, mode in MODES.items()),
        msg(
            "Add `format` to play solo, race or take turns, "
            "and `host` to choose the secret yourself."
        ),
        "",
        bold(msg("Every day")),
        msg("`/daily` this server's word of the day, played in private"),
        "",
        bold(msg("Play")),
        msg("`/guess` make a guess; a typo costs nothing"),
        msg("`/status` see the game and its buttons"),
        msg("`/giveup` end it and see the secret"),
        "",
        bold(msg("Get better")),
        msg("**Review** on a result tells skill from luck"),
        msg("`/stats` your record · `/leaderboard` the best here"),
        msg("`/privacy` export or erase your data"),
        "",
        bold(msg("For staff")),
        msg("`/event` run a giveaway · `/settings` set up this server"),
    ]
    footer = msg("Each channel, thread or DM has one game.")
    return Card(lines, BLUE, msg("How to play"), footer, private=True)
