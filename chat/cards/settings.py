"""A server's settings as a card."""

from datetime import datetime

from chat.cards.card import BLUE, Card, Lines
from game.model.values import ServerSettings
from game.text.messages import Text, joined, msg, plural
from game.text.zones import zone_named

MOST_CHANNELS_SHOWN = 50


def settings_card(settings: ServerSettings, now: float, invite: str | None) -> Card:
    """`invite` is for a server that does not have the bot as a member."""
    words = msg("{channel} (words too)")
    channels: list[Text] = [
        words(channel=f"<#{channel}>") if channel in settings.word_channels else f"<#{channel}>"
        for channel in settings.typed_channels
    ]
    if len(channels) > MOST_CHANNELS_SHOWN:
        channels[MOST_CHANNELS_SHOWN:] = ["…"]
    local = datetime.fromtimestamp(now, zone_named(settings.zone))
    idle = plural(
        "Games expire after **{count} idle minute**", "Games expire after **{count} idle minutes**"
    )
    zone = msg("Time zone: `{zone}`, where it is now **{time}**")
    lines: Lines = [
        idle(count=settings.idle_minutes),
        zone(zone=str(local.tzinfo), time=f"{local:%H:%M}"),
        msg(
            "Typed guesses: {channels}",
            channels=joined(" ", channels) if channels else msg("**off**"),
        ),
    ]
    if invite:
        no_member = msg(
            "Hunch is not a member here, so races, turns, events and typed guesses are off. "
            "[Add it]({invite})."
        )
        lines += ["", no_member(invite=invite)]
    return Card(lines, BLUE, msg("Settings"), private=True)
