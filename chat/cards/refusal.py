"""A refusal as a private note, with the command that would help."""

from chat.cards.card import Card, note
from chat.cards.escape import escape
from game import Refusal
from game.model.errors import NextStep
from game.text.messages import escaped, joined, msg

_NEXT_STEPS = {
    NextStep.START: msg("Start one with /number or /word; /help lists them all."),
    NextStep.JOIN_IN: msg(
        "Join in with /guess, see it with /status, or start yours in another channel or a thread."
    ),
    NextStep.SEE_GAME: msg("/status shows where things stand."),
    NextStep.SEE_DAILY: msg("/daily shows today's puzzle."),
    NextStep.GIVE_UP: msg("/giveup ends it."),
    NextStep.STOP_EVENT: msg("Staff can end it with /event stop."),
    NextStep.ADD_BOT: msg("A server's manager can [add Hunch](<{invite}>)."),
}


def refusal_card(refusal: Refusal, invite: str) -> Card:
    advice = _NEXT_STEPS[refusal.next_step](invite=invite) if refusal.next_step else None
    return note(joined(" ", [escaped(refusal.message, escape), advice]))
