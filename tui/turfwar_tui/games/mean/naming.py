"""How figures, dice and missions are named on the screen."""

from collections.abc import Iterable, Sequence

from turfwar_rules.core.text import counted
from turfwar_rules.mean.control import actions_spent
from turfwar_rules.mean.state import Figure, Modifier, Roll, Scene
from turfwar_tui.drawing.lines import Span, joined
from turfwar_tui.drawing.look import side
from turfwar_tui.widgets.figures import Names

FATES = {"waiting": "to place", "home": "home", "out": "taken out", "fled": "fled"}
MODIFIERS = {
    "rating": "Combat Rating",
    "inspired": "Inspired",
    "intimidated": "Intimidated",
    "outnumbered": "Outnumbered",
    "wounds": "Wounds",
    "window": "Defending a window",
    "doorway": "Defending a doorway",
    "higher": "Higher up",
    "extra-actions": "Extra actions",
    "target-prone": "Target prone",
    "obstacle": "Across an obstacle",
    "partial-cover": "Partial cover",
    "concealed": "Mostly concealed",
    "moved": "Moved",
    "range": "Range",
    "target-in-melee": "Target in melee",
}


class Naming(Names[Figure]):
    def __init__(self, scene: Scene, letters: Sequence[str], marks: dict[str, str]) -> None:
        super().__init__(scene.figures, [gang.name for gang in scene.setup.gangs], letters, marks)
        self.scene = scene

    def in_play(self) -> Figure | None:
        """The figure that has doubled, is giving orders, is acting or is being placed."""
        scene = self.scene
        if scene.perks:
            return scene.figures[scene.perks[0].winner]
        if scene.pool and scene.pool.leader is not None:
            return scene.figures[scene.pool.leader]
        return scene.active if scene.activated is not None else next(iter(scene.yet_to_deploy()), None)

    def token(self, figure: Figure) -> str:
        """Its label on the map, where a prone figure lies low."""
        return self.label(figure).lower() if figure.prone else self.label(figure)

    def tag(self, figure: Figure | int) -> Span:
        figure = self.scene.figures[figure] if isinstance(figure, int) else figure
        return Span(self.label(figure), f"bold {side(figure.seat)}")

    def pips(self, figure: Figure) -> list[Span]:
        """The actions that it has left, and then those that are gone."""
        spent = actions_spent(figure)
        return [
            Span(self.marks["action"] * figure.actions, "good"),
            Span(self.marks["spent_action"] * spent, "dim"),
        ]

    def wounds(self, figure: Figure) -> Span:
        return Span(f"{self.marks['wound']}{figure.wounds}" * (figure.wounds > 0), "bad")

    def condition(self, figure: Figure) -> list[Span]:
        """Whatever is out of the ordinary about a figure."""
        if figure.where != "street":
            return [Span(FATES[figure.where], "dim")]
        level = self.scene.setup.board.level(figure.cell)
        notes = (
            (figure.wounds, counted(figure.wounds, "wound"), "bad"),
            (figure.prone, "prone", "bad"),
            (figure.intimidated_by, "intimidated", "warn"),
            (figure.inspired, "inspired", "good"),
            (figure.missile, "missile ready", "good"),
            (level == "roof", "on a roof", ""),
            (level == "indoors", "indoors", ""),
        )
        return joined(([Span(text, style)] for applies, text, style in notes if applies), ", ")


def worded(modifier: Modifier) -> str:
    """A trait goes by the name of its card, and the oldest records hold their own words."""
    return MODIFIERS.get(modifier.name, modifier.name)


def dice(faces: Iterable[int]) -> str:
    return "".join(f"[{face}]" for face in faces)


def sum_of(roll: Roll) -> str:
    """The die in brackets, then Combat Rating and each modifier: "[4]+6-1 = 9"."""
    return f"[{roll.die}]{''.join(f'{modifier.amount:+}' for modifier in roll.modifiers)} = {roll.total}"
