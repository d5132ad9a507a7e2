"""A game is told from what its events say, whatever today's rules would make of the dice."""

from tests.rules.mean.sketch import Sketch
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Attack, Modifier, Roll
from turfwar_themes.glyphs import glyph_set
from turfwar_tui.drawing.lines import plain
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.narration import narrate
from turfwar_tui.games.mean.position import MeanPosition
from turfwar_tui.games.mean.review import review
from turfwar_tui.games.mean.sidebar import Sidebar

SKETCH = Sketch("AP")
NAMING = Naming(SKETCH.scene, glyph_set("ascii").marks)
SIDEBAR = Sidebar(MeanPosition(SKETCH.view, NAMING), 40, tight=False)


def rolled(rating, modifier):
    """Eight against three, which today's rules would call doubled, and the other way round."""
    attack = Roll((Modifier(rating, 2), Modifier(modifier, 2)), 4)
    return ev.AttackRolled(Attack("melee", 0, 1, attack, Roll((Modifier(rating, 2),), 1), True), "beaten", 0)


def test_the_log_the_panel_and_the_review_give_the_stored_result():
    event = rolled("rating", "target-prone")
    assert plain(narrate(NAMING, [event])[0]).endswith("Beaten.")
    assert plain(SIDEBAR.result(event)[-1]).strip() == "A beaten"
    assert "A is beaten" in plain(dict(review(NAMING, [[event]]).highlights)["Rarest roll"])


def test_an_id_and_a_released_label_read_the_same():
    new, old = (
        [plain(line) for line in SIDEBAR.result(rolled(*names))]
        for names in (("rating", "target-prone"), ("Combat Rating", "Target prone"))
    )
    assert new == old
    assert any("Target prone" in line for line in new)
