"""How gangs, blocks, fighters and fights are named on every campaign screen."""

from collections.abc import Iterable, Sequence

from turfwar_rules.campaign.city import LOCALS, Block, Combo
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.gangs import Fighter
from turfwar_rules.campaign.state import Scene
from turfwar_tui.drawing.lines import Line, Span, joined, width_of
from turfwar_tui.drawing.look import side

ORDER_NAMES = {
    "take": "Take",
    "raid": "Raid",
    "sit-down": "Sit-down",
    "lie-low": "Lie low",
    "downtown": "Downtown",
}


def ink(seat: int) -> str:
    return "dim" if seat == LOCALS else side(seat)


def gang_name(scene: Scene, seat: int) -> Span:
    return Span("the locals") if seat == LOCALS else Span(scene.gangs[seat].name, f"bold {side(seat)}")


def letters(scene: Scene) -> list[str]:
    """A different letter for each gang, from its name if it can be, so that turf reads without colour."""
    chosen: list[str] = []
    for gang in scene.gangs:
        name = gang.name.upper().removeprefix("THE ")
        candidates = [*(word[0] for word in name.split()), *name, *"123456"]
        chosen.append(next(c for c in candidates if c.isalnum() and width_of(c) == 1 and c not in chosen))
    return chosen


def badge(scene: Scene, seat: int) -> Span:
    return Span(letters(scene)[seat], f"bold ink on {side(seat)}")


def block_name(scene: Scene, block: int) -> Span:
    return Span(scene.setup.city[block].name, "bold")


def card_label(block: Block) -> Span:
    if block.colour is None:
        return Span("")
    label = block.colour.upper() if block.colour == "exxta" else f"{block.colour.upper()} {block.value}"
    return Span(label, f"bold {block.colour}")


def combo_label(scene: Scene, combo: Combo) -> Span:
    """Such as "GOLD 2+3+4 x2"."""
    values = "+".join(str(scene.setup.city[block].value) for block in combo.blocks)
    doubled = "" if combo.exxta is None else " x2"
    return Span(f"{combo.colour.upper()} {values}{doubled}", f"bold {combo.colour}")


def fighter_name(scene: Scene, number: int, fight: Fight | None = None) -> Span:
    """Locals and hangers-on are known only to their fight."""
    if number < 0 and fight:
        fought_for, fighter = fight.find(number)
        return Span(fighter.name, ink(fought_for.seat))
    seat, fighter = scene.find(number)
    return Span(fighter.name, side(seat))


def kind_of(scene: Scene, fighter: Fighter) -> str:
    """Its card, unless that would only say its name again."""
    return scene.setup.rules.rank(fighter) if fighter.card == fighter.name else fighter.card


def mission_title(scene: Scene, fight: Fight) -> str:
    return scene.setup.rules.mission(fight.mission).title if fight.mission else "Streetwar"


def in_a_list(parts: Sequence[Span]) -> list[Span]:
    """Such as "Ace, Tar and Halo"."""
    if len(parts) < 2:
        return list(parts)
    return [*joined(([part] for part in parts[:-1]), ", "), Span(" and "), parts[-1]]


def sentences(parts: Sequence[Line]) -> list[Span]:
    return joined(parts, " ")


def bosses(scene: Scene, seats: Iterable[int]) -> list[Span]:
    return in_a_list([Span(scene.setup.bosses[seat].name, ink(seat)) for seat in seats])


def humans(scene: Scene) -> list[int]:
    return [seat for seat in scene.seats if scene.setup.bosses[seat].is_human]


def ranked(reps: Sequence[int]) -> list[int]:
    """The seats, from the most rep down."""
    return sorted(range(len(reps)), key=lambda seat: -reps[seat])
