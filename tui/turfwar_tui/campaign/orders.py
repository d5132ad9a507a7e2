"""An order in words: its mission, its chance and what is at stake."""

from turfwar_rules.campaign.city import held
from turfwar_rules.campaign.fights import Order
from turfwar_rules.campaign.odds import chances
from turfwar_rules.campaign.orders import WATCHED_SHARE, is_expected, is_watched
from turfwar_rules.campaign.previews import Preview, preview
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.text import counted
from turfwar_rules.streetwar.city import beside, blocks_of, mask_of
from turfwar_tui.campaign.naming import ORDER_NAMES, combo_label, mission_title
from turfwar_tui.drawing.lines import Line, Span, fit, joined, percent, width_of

_MISSION = 17


def chance_span(chance: float) -> Span:
    return Span(
        f"{percent(chance):>4}",
        "bold good" if chance >= 0.6 else "bold warn" if chance >= 0.4 else "bold bad",
    )


def order_name(order: Order) -> str:
    return "Inside man" if order.inside_man else ORDER_NAMES[order.kind]


def terms(scene: Scene, seat: int, order: Order, width: int) -> Line:
    """All that follows an order's name in its row. What matters least is left out if there is no room."""
    if order.kind == "lie-low":
        return [Span("No attack. Your hurt heal, and you defend dug in.", "dim")]
    seen = preview(scene, seat, order)
    assert seen.fight
    start = [*fit(mission_title(scene, seen.fight), _MISSION), chance_span(_chance(scene, seat, seen))]
    start.append(Span("! " if warning(scene, seat, order) else "  ", "bold bad"))
    stakes = _stakes(scene, seat, order, seen)
    while len(stakes) > 1 and width_of([*start, *joined(stakes, ", ")]) > width:
        stakes.pop()
    return [*start, *joined(stakes, ", ")]


def warning(scene: Scene, seat: int, order: Order) -> str:
    """What it costs to give the same order again."""
    name, dug_in = ORDER_NAMES[order.kind], is_expected(scene, seat, order)
    if is_watched(scene, seat, order):
        limit = f"police let only {percent(WATCHED_SHARE)} of a crew by"
        return f"On a third {name} running, {limit}{', and they are dug in' if dug_in else ''}."
    return f"They expect another {name}, and will be dug in." if dug_in else ""


def _chance(scene: Scene, seat: int, seen: Preview) -> float:
    assert seen.fight
    return chances(scene, seen.fight)[seen.fight.place_of(seat) or 0]


def _stakes(scene: Scene, seat: int, order: Order, seen: Preview) -> list[Line]:
    assert seen.fight
    if order.kind == "downtown":
        return [[Span(f"+{scene.tonight.prize} rep", "good"), " to the winner"]]
    theirs = Span(f"their {seen.breaks.colour.upper()}", seen.breaks.colour) if seen.breaks else Span("they")
    loss: Line = [theirs, f" {'loses' if seen.breaks else 'lose'} {seen.loss}"]
    if order.kind == "raid":
        spoils = [Span(f"+{seen.spoils} rep, +${seen.cash}", "good")]
        burnt = Span(seen.breaks.colour.upper(), seen.breaks.colour) if seen.breaks else Span("it")
        return [spoils, ["burns ", burnt, f" for {counted(seen.dawns, 'dawn')}"]]
    gain = [Span(f"+{seen.gain} rep a dawn", "good")]
    if order.kind == "sit-down":
        return [gain, [Span(f"costs ${seen.fight.stake}", "warn")], "no injuries"]
    stakes: list[Line] = [gain]
    if seen.combo and not seen.breaks:
        stakes.append([combo_label(scene, seen.combo)])
    elif not seen.breaks and (colour := builds_on(scene, seat, order)):
        stakes.append(["adds to ", Span(colour.upper(), f"bold {colour}")])
    return [*stakes, loss] if seen.loss else stakes


def builds_on(scene: Scene, seat: int, order: Order) -> str | None:
    """The colour of the order's block, if it touches one of the gang's own of that colour."""
    city = scene.setup.city
    if order.block is None or (colour := city[order.block].colour) == "exxta":
        return None
    touching = blocks_of(beside(mask_of([order.block])) & held(scene.turf, seat))
    return colour if any(city[block].colour == colour for block in touching) else None


def promise(scene: Scene, seat: int, order: Order) -> float:
    """How far an order can be expected to move a gang up the table, to put the cursor somewhere useful."""
    seen, head_start = preview(scene, seat, order), 1 if builds_on(scene, seat, order) else 0
    return _chance(scene, seat, seen) * (seen.gain + head_start + seen.loss / len(scene.gangs))
