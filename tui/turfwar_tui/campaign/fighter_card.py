"""A fighter's card: what they can do, what has been done to them, and what comes next."""

from turfwar_rules.campaign.gangs import Fighter
from turfwar_rules.campaign.growth import next_advance
from turfwar_rules.campaign.state import Scene
from turfwar_tui.campaign.biography import record, story
from turfwar_tui.campaign.naming import fighter_name, gang_name, kind_of
from turfwar_tui.campaign.stage import ruled
from turfwar_tui.drawing.lines import Line, Span, framed, joined, paragraphs, spread, styled, width_of
from turfwar_tui.drawing.look import side

_HEALTH = {
    "hurt": Span("Hurt. Can fight, but another fall could be the last. A night at home mends it.", "warn"),
    "out": Span("Out for the night, unless the doctor is paid.", "bad"),
    "gone": Span("Gone for good.", "dim"),
}


def progress(scene: Scene, fighter: Fighter, width: int, marks: dict[str, str]) -> list[Span]:
    """Towards the next advance."""
    needed = next_advance(scene, fighter)
    lit = min(width, width * fighter.experience // needed) if needed else width
    return [Span(marks["action"] * lit, "good"), Span(marks["spent_action"] * (width - lit), "border")]


def boxed(title: Line, lines: list[Line], style: str, width: int, marks: dict[str, str]) -> list[Line]:
    inside: list[Line] = [[" ", *styled(line)] for line in lines]
    return [
        *framed(
            inside, width, marks["frame"], style, [Span(marks["frame"][1], style), " ", *styled(title), " "]
        )
    ]


def card(
    scene: Scene, seat: int, fighter: Fighter, size: tuple[int, int], marks: dict[str, str]
) -> list[Line]:
    """The story has what room is left, and loses its oldest nights first."""
    width, height = size[0] - 4, size[1] - 2
    lines = _facts(scene, seat, fighter, width, marks)
    if is_member := scene.gangs[seat].fighter(fighter.id) is not None:
        lines += ["", ruled(record(fighter), width, marks)]
    nights = [
        paragraphs([[Span(f"Night {night}  ", "dim"), *line]], width, 2)
        for night, line in (story(scene, fighter.id) if is_member else ())
    ]
    while len(nights) > 1 and len(lines) + sum(map(len, nights)) > height:
        del nights[0]
    lines += [row for rows in nights for row in rows]
    if len(lines) > height:
        lines = [line for line in lines if line]
    return boxed([Span(fighter.title, f"bold {side(seat)}")], lines[:height], side(seat), size[0], marks)


def _facts(scene: Scene, seat: int, fighter: Fighter, width: int, marks: dict[str, str]) -> list[Line]:
    rules = scene.setup.rules
    kind = ", ".join(filter(None, (kind_of(scene, fighter), fighter.weapon)))
    leads = Span(f"{marks['star']} ", "warn") if fighter.id == scene.gangs[seat].leader else Span("")
    notes: list[Line] = [[_HEALTH[fighter.health]]] if fighter.health in _HEALTH else []
    for names, style in (((*rules.printed_traits(fighter), *fighter.traits), "good"), (fighter.scars, "bad")):
        notes += ([Span(f"{name}: ", f"bold {style}"), rules.describe(name)] for name in names)
    if fighter.grudge is not None:
        gang = gang_name(scene, scene.find(fighter.grudge)[0])
        notes.append(
            [
                Span("Grudge: ", "bold warn"),
                "An edge against ",
                fighter_name(scene, fighter.grudge),
                " of ",
                gang,
                ".",
            ]
        )
    return [
        spread([leads, kind], [Span(f"{rules.cost(fighter)} points", "dim")], width),
        *paragraphs([_stats(scene, fighter, width)], width),
        *_advance(scene, fighter, marks),
        *([""] if notes else []),
        *paragraphs(notes, width, 2),
    ]


def _stats(scene: Scene, fighter: Fighter, width: int) -> Line:
    stats = scene.setup.rules.stats(fighter)

    in_full = ([Span(f"{label} ", "dim"), Span(str(number), "bold")] for label, number in stats)
    # The game's own roster has the same initials.
    in_brief = ([Span(label[0].upper(), "dim"), Span(str(number), "bold")] for label, number in stats)
    line = joined(in_full, "  ")
    return line if width_of(line) <= width else joined(in_brief, "  ")


def _advance(scene: Scene, fighter: Fighter, marks: dict[str, str]) -> list[Line]:
    needed = next_advance(scene, fighter)
    if fighter.health == "gone":
        return []
    if fighter.choices:
        return [[Span("Has earned an advance.", "bold good")]]
    if needed is None:
        return [[Span("Has nothing left to learn.", "dim")]]
    words = (
        f" {fighter.experience} of {needed} to advance" if fighter.experience < needed else " advances soon"
    )
    return [[*progress(scene, fighter, 5, marks), Span(words, "dim")]]
