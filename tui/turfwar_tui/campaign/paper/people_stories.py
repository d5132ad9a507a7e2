"""The stories about one fighter: a loss, a scar, a score settled, a name earned, a famous blow."""

from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.fights import Blow, Fight
from turfwar_rules.campaign.state import Night, Scene
from turfwar_tui.campaign.naming import block_name, fighter_name, gang_name, sentences
from turfwar_tui.campaign.paper.phrasings import Phrasebook, Words
from turfwar_tui.campaign.paper.story import Story
from turfwar_tui.drawing.lines import Span, percent

_WEIGHTS = {"gone": 90, "revenge": 44, "nickname": 36, "long_shot": 30, "scar": 24, "leader_down": 20}
_LONG_ODDS = 0.1


class Lead(NamedTuple):
    """What could be a story. It is put into words only if it is printed, so as to use up no phrasing."""

    kind: str
    fighter: int
    fight: Fight
    blow: Blow | None
    seats: tuple[int, ...]
    words: Words
    body: tuple[str, ...]

    @property
    def weight(self) -> int:
        return _WEIGHTS[self.kind]

    def written(self, book: Phrasebook) -> Story:
        body = sentences([book.say(kind, self.words) for kind in self.body])
        step = self.blow.step if self.blow else 0
        return Story(book.say(self.kind, self.words), body, self.fight, step, self.weight, self.seats)


def people_stories(scene: Scene, night: Night) -> Iterator[Lead]:
    for event in night.news:
        match event:
            case ev.Injured(injury="gone" | "scar"):
                yield _injury(scene, night, event)
            case ev.GrudgeEnded(fight=int(number)):
                fight = night.fights[number]
                blow = next(
                    each for each in _blows(fight) if (each.by, each.victim) == (event.fighter, event.against)
                )
                yield _about_blow(scene, "revenge", fight, event.fighter, blow)
            case ev.Nicknamed() if event.deed != "revenge":
                fight = night.fights[event.fight]
                deed = next((blow for blow in _blows(fight) if blow.by == event.fighter), None)
                words = {**_who(scene, fight, event.fighter), "nickname": Span(f'"{event.nickname}"', "warn")}
                yield Lead("nickname", event.fighter, fight, deed, (event.seat,), words, (event.deed,))
    for fight in night.fights:
        yield from _famous_blows(scene, fight)


def _blows(fight: Fight) -> tuple[Blow, ...]:
    return fight.result.blows if fight.result else ()


def _who(scene: Scene, fight: Fight, fighter: int) -> Words:
    return {
        "fighter": fighter_name(scene, fighter, fight),
        "gang": gang_name(scene, fight.find(fighter)[0].seat),
        "block": block_name(scene, fight.block),
    }


def _injury(scene: Scene, night: Night, event: ev.Injured) -> Lead:
    fight = night.fights[event.fight]
    blow = next((blow for blow in _blows(fight) if blow.victim == event.fighter), None)
    words, body = {**_who(scene, fight, event.fighter), "scar": event.scar}, [f"{event.injury}_body"]
    for heir in night.news:
        if isinstance(heir, ev.Succeeded) and heir.after == event.fighter:
            words["heir"] = fighter_name(scene, heir.fighter)
            body.append("heir")
    return Lead(event.injury, event.fighter, fight, blow, (event.seat,), words, tuple(body))


def _famous_blows(scene: Scene, fight: Fight) -> Iterator[Lead]:
    leaders = [side.crew[0].id for side in fight.sides if side.crew]
    for blow in sorted(_blows(fight), key=lambda blow: blow.chance or 1):
        if blow.by is None or fight.find(blow.by)[0] == fight.find(blow.victim)[0]:
            continue
        if blow.chance is not None and blow.chance <= _LONG_ODDS:
            yield _about_blow(scene, "long_shot", fight, blow.by, blow)
        elif blow.victim in leaders and blow.victim >= 0:
            yield _about_blow(scene, "leader_down", fight, blow.by, blow)


def _about_blow(scene: Scene, kind: str, fight: Fight, by: int, blow: Blow) -> Lead:
    own, other = (fight.find(each)[0].seat for each in (by, blow.victim))
    words: Words = {
        **_who(scene, fight, by),
        "victim": fighter_name(scene, blow.victim, fight),
        "other": gang_name(scene, other),
        "chance": percent(blow.chance or 0),
        "turn": blow.turn,
    }
    return Lead(kind, by, fight, blow, (own, other), words, (f"{kind}_body",))
