"""The table of the gangs."""

from collections.abc import Sequence

from turfwar_rules.campaign.city import best_combo, live, rep_from
from turfwar_rules.campaign.state import Scene
from turfwar_rules.storage.season_summaries import Standing
from turfwar_tui.campaign.naming import badge, combo_label, ranked
from turfwar_tui.drawing.lines import Line, Span, bar, fit, spread
from turfwar_tui.drawing.look import side


def table(scene: Scene, reps: Sequence[int], gains: Sequence[int], width: int) -> list[Line]:
    return [_row(scene, seat, reps[seat], gains[seat], width) for seat in ranked(reps)]


def at_dawn(scene: Scene, night: int, width: int) -> list[Line]:
    """As it stood after a night, with what that night added."""
    reps = scene.nights[night - 1].rep
    before = scene.nights[night - 2].rep if night > 1 else [0] * len(reps)
    return table(scene, reps, [now - was for now, was in zip(reps, before, strict=True)], width)


def outlook(scene: Scene, width: int, *, with_combos: bool) -> list[Line]:
    """As it stands, with what each gang will add at dawn if nothing changes hands."""
    city, reps = scene.setup.city, [gang.rep for gang in scene.gangs]
    lines: list[Line] = []
    for seat in ranked(reps):
        blocks = live(scene.turf, seat)
        lines.append(_row(scene, seat, reps[seat], rep_from(city, blocks), width))
        if with_combos and (combo := best_combo(city, blocks)):
            lines.append(["  ", combo_label(scene, combo), Span(f" = {combo.rep}", "dim")])
    return lines


def _row(scene: Scene, seat: int, rep: int, gain: int, width: int) -> Line:
    name = Span(scene.gangs[seat].name, side(seat))
    return spread([badge(scene, seat), " ", name], [Span(str(rep), "bold"), Span(f"{gain:+4}", "dim")], width)


def rep_bars(standing: Standing, width: int, marks: dict[str, str]) -> list[Line]:
    """For a season that has not been opened."""
    most, room = max(1, *standing.rep), min(40, width - 40)
    return [
        [
            Span("   "),
            *fit([Span(standing.gangs[seat], side(seat))], 26),
            *bar(standing.rep[seat] / most, room, side(seat), marks),
            Span(f"{standing.rep[seat]:4} rep", "bold"),
        ]
        for seat in ranked(standing.rep)
    ]
