"""One whole game, in the log's own words, against tests/rules/contract/playthroughs/mean.txt."""

from tests.rules.contract.golden import check_golden
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.game import GAME
from turfwar_themes.glyphs import glyph_set
from turfwar_tui.drawing.lines import plain
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.narration import narrate


def tell(event, state):
    naming = Naming(GAME.evolve(state, event), glyph_set("ascii").marks)
    match event:
        case ev.Acted(figure, action, cost):
            return f"{naming.who(figure).text} spends {cost} on: {action}"
        case ev.Moved(_, path):
            return "  to {},{}".format(*state.setup.board.grid.xy(path[-1]))
        case ev.Wounded(figure, _, wounds):
            return f"  {naming.who(figure).text} takes {wounds}"
        case ev.TakenOut(figure, _, points):
            return f"  {naming.who(figure).text} is out, for {points} points"
        case ev.Ended(outcome):
            return f"Seats {outcome.winners} win, score {outcome.scores}: {outcome.reason}"
    return "\n".join(map(plain, narrate(naming, [event]))) or None


def test_a_seeded_game_goes_as_its_golden_file_tells():
    check_golden(GAME, make_setup(GAME, 2), 2, 1, tell)
