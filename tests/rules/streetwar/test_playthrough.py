"""One whole game, against tests/rules/contract/playthroughs/streetwar.txt."""

from tests.rules.contract.golden import check_golden
from turfwar_rules.content.library import make_setup
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.game import GAME
from turfwar_tui.drawing.lines import Span, plain
from turfwar_tui.games.streetwar.narration import narrate


def tell(event, state):
    if isinstance(event, ev.Ended):
        return f"Seats {event.outcome.winners} win, score {event.outcome.scores}"
    lines = narrate(state.scene, [event], [Span("Ann"), Span("Bo")], "-", shared=False)
    return "\n".join(map(plain, lines)) or None


def test_a_seeded_game_goes_as_its_golden_file_tells():
    check_golden(GAME, make_setup(GAME, 2), 2, 1, tell)
