"""How figures, dice and missions are named on the screen."""

from collections.abc import Iterable

from turfwar_rules.core.text import counted
from turfwar_rules.mean.control import actions_spent
from turfwar_rules.mean.state import Figure, Modifier, Roll, Scene
from turfwar_tui.drawing.lines import Span, joined
from turfwar_tui.widgets.figures import Names
from turfwar_tui.widgets.tokens import Standing, Token, badge

FATES = {"waiting": "to place", "home": "home", "out": "taken out", "fled": "fled"}
STANDINGS: dict[str, Standing] = {"Boss": "leader", "Warchief": "veteran", "Punk": "regular", "Wimp": "least"}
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
    def __init__(self, scene: Scene, marks: dict[str, str], home: int = 0) -> None:
        super().__init__(scene.figures, [gang.name for gang in scene.setup.gangs], marks, home)
        self.scene = scene

    def in_play(self) -> Figure | None:
        """The figure that has doubled, is giving orders, is acting or is being placed."""
        scene = self.scene
        if scene.perks:
            return scene.figures[scene.perks[0].winner]
        if scene.pool and scene.pool.leader is not None:
            return scene.figures[scene.pool.leader]
        return scene.active if scene.activated is not None else next(iter(scene.yet_to_deploy()), None)

    def has_acted(self, figure: Figure) -> bool:
        scene = self.scene
        if not scene.turn or scene.seat is None:
            return False
        if figure.seat == scene.seat:
            return scene.phase != "command" and not figure.actions and figure.id != scene.activated
        return figure.seat in scene.order[: scene.order.index(scene.seat)]

    def token(self, figure: Figure, *, counting: bool = True) -> Token:
        """While dice are shared out, the badge of a figure that has one is `counting` its actions."""
        marks, hurt = self.marks, figure.wounds > 0
        mark = marks["prone"] if figure.prone else badge(marks, STANDINGS[figure.rank.name], hurt=hurt)
        if counting and self.scene.pool and figure.die:
            mark = str(figure.actions)
        below = self.wounds(figure).text or (f"{marks['action']}{figure.actions}" if figure.actions else "")
        acted, face = self.has_acted(figure), self.face(figure.seat)
        return Token(self.letter(figure), mark, figure.seat, hurt, acted, below=below, face=face)

    def pips(self, figure: Figure) -> list[Span]:
        """The actions that it has left, and then those that are gone."""
        spent = actions_spent(figure)
        return [
            Span(self.marks["action"] * figure.actions, "good"),
            Span(self.marks["spent_action"] * spent, "dim"),
        ]

    def wounds(self, figure: Figure) -> Span:
        return Span(f"{self.marks['wound']}{figure.wounds}" if figure.wounds else "", "bad")

    def sum_of(self, roll: Roll) -> str:
        """The die in brackets, then each modifier, and a trait by name: "[4]+6+2 Charger = 12"."""
        traits = {card.name for figure in self.scene.figures for card in figure.traits.cards}
        terms = (f"{one.amount:+}" + (f" {one.name}" if one.name in traits else "") for one in roll.modifiers)
        return f"[{roll.die}]{''.join(terms)} = {roll.total}"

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
