"""Wild's event windows: whether the holder of the card wants to hear of one, and if not, what to do."""

from collections.abc import Iterable

from turfwar_rules.analysis.advance.question import ASK, AdvanceQuestion
from turfwar_rules.analysis.wild_stakes import is_last_chance, window_stake
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import event_cards
from turfwar_rules.wild.state import View


def _reply(answer: str, view: View, earlier: Iterable[View]) -> do.Command | None:
    scene, seat = view.scene, view.viewer
    assert seat is not None
    card = scene.held[seat]
    assert card
    if answer == "play":
        targets = event_cards.targets(scene, seat, card)
        return do.PlayEvent(targets[0]) if len(targets) == 1 else None
    if answer == "keep":
        return do.Pass()
    # The game stops for the holder's own figure in any case, so to pass would save them nothing.
    own_go = scene.activation is not None and scene.active.seat == seat
    if answer == ASK or own_go or is_last_chance(scene, seat):
        return None
    if answer == "matters" and (now := window_stake(view, seat, card)) > 0:
        # The holder has let earlier moments go, so only a greater one is worth stopping for.
        return do.Pass() if any(window_stake(past, seat, card) >= now for past in earlier) else None
    return do.Pass()


def _has_an_event(view: View) -> bool:
    """In hand, or in the deck."""
    return view.viewer is not None and bool(view.secret or view.scene.held[view.viewer])


WINDOWS = AdvanceQuestion(
    "windows",
    "Held events",
    "While you are away from the table, what should happen each time that you could play a held event?",
    {
        "matters": "Wait for me when it matters",
        "last": "Wait for me at the last chance",
        "play": "Play it at once, unless it needs a choice",
        "keep": "Keep it, and never wait",
        ASK: "Wait for me every time",
    },
    "matters",
    _has_an_event,
    _reply,
)
