"""One whole game, in the log's own words, against tests/contract/playthroughs/mean.txt."""

from tests.contract.golden import check_golden
from turfwar_rules.library import make_setup
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.game import GAME
from turfwar_themes.glyphs import glyph_set
from turfwar_tui.lines import plain
from turfwar_tui.mean.cast import Cast
from turfwar_tui.mean.narration import narrate


def tell(event, state):
    cast = Cast(GAME.evolve(state, event), "AB", glyph_set("ascii").marks)
    match event:
        case ev.Acted(figure, action, cost):
            return f"{cast.who(figure).text} spends {cost} on: {action}"
        case ev.Moved(_, path):
            return "  to {},{}".format(*state.setup.board.grid.xy(path[-1]))
        case ev.Wounded(figure, _, wounds):
            return f"  {cast.who(figure).text} takes {wounds}"
        case ev.TakenOut(figure, _, points):
            return f"  {cast.who(figure).text} is out, for {points} points"
        case ev.Ended(outcome):
            return f"Seats {outcome.winners} win, score {outcome.scores}: {outcome.reason}"
    return "\n".join(map(plain, narrate(cast, [event]))) or None


def test_a_seeded_game_goes_as_its_golden_file_tells():
    check_golden(GAME, make_setup(GAME, 2), 2, 1, tell)
