"""The editor: picks a night's stories from its facts, and puts them in order of importance."""

from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.state import Night, Scene
from turfwar_tui.campaign.naming import gang_name, humans, in_a_list, ranked
from turfwar_tui.campaign.paper.fight_stories import fight_story
from turfwar_tui.campaign.paper.people_stories import Lead, people_stories
from turfwar_tui.campaign.paper.phrasings import Phrasebook, Words, stock
from turfwar_tui.campaign.paper.story import Story
from turfwar_tui.drawing.lines import Span

MOST_STORIES = 9
"""One for each digit."""
_MOST_ABOUT_PEOPLE = 3
_OF_A_READER = 25
"""What a story gains by concerning a human's gang."""


class Edition(NamedTuple):
    night: Night
    title: str
    weather: str
    stories: list[Story]


def editions(scene: Scene) -> list[Edition]:
    """One for each dawn so far."""
    book = Phrasebook(sum(block.street for block in scene.setup.city))
    title = book.pick("title", stock().titles)
    return [
        Edition(night, title, book.pick("weather", stock().weather), _stories(scene, night, book))
        for night in scene.nights
        if night.rep
    ]


def _stories(scene: Scene, night: Night, book: Phrasebook) -> list[Story]:
    readers = set(humans(scene))

    def importance(story: Story | Lead) -> int:
        return story.weight + (_OF_A_READER if readers & set(story.seats) else 0)

    stories = [
        *_standings(scene, night, book),
        *_absences(scene, night, book),
        *(fight_story(scene, night, each, book) for each in night.fights),
    ]
    leads = sorted(people_stories(scene, night), key=importance, reverse=True)
    by_fighter = {lead.fighter: lead for lead in reversed(leads)}
    by_kind = {lead.kind: lead for lead in reversed(leads) if by_fighter[lead.fighter] is lead}
    chosen = [lead for lead in leads if lead.kind == "gone" or by_kind.get(lead.kind) is lead]
    stories += (lead.written(book) for lead in chosen[: min(_MOST_ABOUT_PEOPLE, MOST_STORIES - len(stories))])
    quiet = [] if night.fights else [Story(book.say("quiet", {}), book.say("quiet_body", {}), None, 0, 0, ())]
    return sorted([*stories, *quiet], key=importance, reverse=True)


def _absences(scene: Scene, night: Night, book: Phrasebook) -> Iterator[Story]:
    """Those who missed the deadline for an order. On the last night there was none to choose."""
    if not night.prize and (seats := tuple(seat for seat in scene.seats if night.missed(seat))):
        gangs = in_a_list([gang_name(scene, seat) for seat in seats])
        body = [*gangs, Span(" missed the deadline, and lay low.")]
        yield Story(book.say("absent", {}), body, None, 0, 0, seats)


def _standings(scene: Scene, night: Night, book: Phrasebook) -> Iterator[Story]:
    """Who has won, or who has newly gone ahead."""
    first, second = ranked(night.rep)[:2]
    kind, weight = "new_leader", 45
    if night is scene.tonight and scene.outcome and len(scene.outcome.winners) == 1:
        kind, weight, first = "champions", 1000, scene.outcome.winners[0]
        second = next(seat for seat in ranked(night.rep) if seat != first)
    else:
        before = scene.nights[night.number - 2].rep
        if night.number == 1 or night.rep[first] == night.rep[second] or before[first] == max(before):
            return
        second = second if before[second] == max(before) else ranked(before)[0]
    gap = night.rep[first] - night.rep[second]
    words: Words = {
        "gang": gang_name(scene, first),
        "other": gang_name(scene, second),
        "rep": str(night.rep[first]),
        "gap": str(gap),
    }
    won = [event.fight for event in night.news if isinstance(event, ev.BlockTaken) and event.seat == first]
    fought = [fight.number for fight in night.fights if fight.place_of(first) is not None]
    fight = next((night.fights[number] for number in (*won, *fought)), next(iter(night.fights), None))
    body = book.say("lead", words) if gap else ["Level on rep, and Downtown decided it."]
    yield Story(book.say(kind, words), body, fight, 0, weight, (first, second))
