"""A fighter's story, night by night, from the season's facts."""

from collections.abc import Iterator

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.gangs import Fighter
from turfwar_rules.campaign.state import Night, Scene
from turfwar_rules.core.text import counted
from turfwar_tui.campaign.naming import fighter_name, in_a_list, sentences
from turfwar_tui.drawing.lines import Line, Span

HEALTH = {
    "fit": Span(""),
    "hurt": Span("hurt", "warn"),
    "out": Span("out", "bad"),
    "gone": Span("gone", "dim"),
}


def injury_words(injured: ev.Injured) -> Span:
    return {
        "shaken": Span("only shaken", "dim"),
        "hurt": Span("hurt", "warn"),
        "out": Span("out for a night", "bad"),
        "scar": Span(f"scarred ({injured.scar})", "bad"),
        "gone": Span("gone for good", "bold bad"),
    }[injured.injury]


def story(scene: Scene, number: int) -> list[tuple[int, Line]]:
    """Each night on which something happened to a fighter, with what."""
    told = ((night, list(_night(scene, night, number))) for night in scene.nights)
    return [(night.number, sentences(parts)) for night, parts in told if parts]


def _night(scene: Scene, night: Night, number: int) -> Iterator[Line]:
    news = [event for event in night.news if getattr(event, "fighter", None) == number]
    falls = [event.fight for event in news if isinstance(event, ev.Injured)]
    yield from (_told(scene, night, event) for event in news if isinstance(event, ev.AtDusk))
    for fight in night.fights if night.after else ():
        blows, block = fight.result.blows if fight.result else (), scene.setup.city[fight.block].name
        sides = [side for side in fight.sides if any(each.id == number for each in side.crew or ())]
        if victims := [fighter_name(scene, blow.victim, fight) for blow in blows if blow.by == number]:
            yield ["Took out ", *in_a_list(victims), f" at {block}."]
        elif sides and fight.number not in falls:
            yield f"{'Won' if sides[0] == fight.winner else 'Fought'} at {block}."
    yield from filter(
        None, (_told(scene, night, event) for event in news if not isinstance(event, ev.AtDusk))
    )


def _told(scene: Scene, night: Night, event: ev.News) -> Line:
    line: Line = ""
    match event:
        case ev.Recruited():
            line = f"Joined, for ${event.price}."
        case ev.Dismissed():
            line = "Was shown the door."
        case ev.Treated():
            line = "Saw the doctor."
        case ev.Bought():
            line = f"New weapon: {event.ware}."
        case ev.Advanced():
            line = ["Learnt ", Span(event.trait, "good"), "."]
        case ev.Promoted():
            line = ["Made ", Span(event.rank, "good"), "."]
        case ev.Injured():
            fight = night.fights[event.fight]
            by: Line = [] if event.by is None else [" to ", fighter_name(scene, event.by, fight)]
            line = [
                "Fell",
                *by,
                f" at {scene.setup.city[fight.block].name} and rolled {min(event.rolls)}: ",
                injury_words(event),
                ".",
            ]
        case ev.GrudgeEnded() if event.fight is not None:
            line = [Span("That settled a grudge.", "good")]
        case ev.Nicknamed():
            line = ["Now called ", Span(f'"{event.nickname}"', "warn"), "."]
        case ev.Succeeded():
            line = ["Took over from ", fighter_name(scene, event.after), "."]
    return line


def record(fighter: Fighter) -> str:
    if not fighter.fights:
        return "No fights yet"
    parts = ((fighter.fights, "fight"), (fighter.takeouts, "take-out"), (fighter.falls, "fall"))
    return ", ".join(counted(count, noun) for count, noun in parts if count)


def fate(scene: Scene, seat: int, fighter: Fighter) -> str:
    """What became of a fighter, beyond their record."""
    parts = []
    for night in scene.nights:
        for event in night.news:
            if getattr(event, "fighter", None) == fighter.id:
                parts += _milestone(scene, night, event)
    if fighter.id == scene.gangs[seat].leader:
        parts.append("leads the gang")
    return ", ".join(parts)


def _milestone(scene: Scene, night: Night, event: ev.News) -> list[str]:
    match event:
        case ev.Recruited():
            return [f"joined on night {night.number}"]
        case ev.Dismissed():
            return [f"dismissed on night {night.number}"]
        case ev.Advanced():
            return [f"learnt {event.trait}"]
        case ev.Promoted():
            return [f"made {event.rank}"]
        case ev.Injured(injury="scar"):
            return [f"scarred ({event.scar})"]
        case ev.Injured(injury="gone"):
            return [
                f"lost at {scene.setup.city[night.fights[event.fight].block].name} on night {night.number}"
            ]
    return []
