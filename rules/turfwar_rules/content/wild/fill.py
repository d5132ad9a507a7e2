"""Adding to a Wild in the Streets list, and cutting one down."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.street.maps import MAX_GANG_FIGURES
from turfwar_rules.wild.cards import Character, EventCard, Personality
from turfwar_rules.wild.gang import FREE_EVENT_COST, MAX_ENTRIES, Crew, Gang, muster

_PAID_EVENTS = 2

Pick = Callable[[Sequence[Any]], Any]


def completions(gang: Gang, cards: Cards, rng: Random) -> Iterator[Gang]:
    while True:
        # What the rules demand may fit only if it is bought at the lowest price.
        for pick in (rng.choice, rng.choice, rng.choice, _cheapest):
            yield _completed(gang, cards, pick, rng)


def _cheapest(cards: Sequence[Any]) -> Any:
    return min(cards, key=lambda card: card.cost)


def _completed(gang: Gang, cards: Cards, pick: Pick, rng: Random) -> Gang:
    crew = _with_leader(muster(gang, cards), cards, pick, rng)
    fighters = [card for card in cards if not isinstance(card, EventCard)]
    for faction in dict.fromkeys(card.faction for card in crew.cards):
        vouchers = [card for card in fighters if isinstance(card, Personality) and card.faction == faction]
        if vouchers and not any(card in crew.cards for card in vouchers):
            crew = replace(crew, cards=(*crew.cards, pick(vouchers)))
    own = [card for card in fighters if card.faction == crew.faction]
    while choices := _affordable(crew, own, gang.points):
        allies = sum(card.faction != crew.faction for card in crew.cards)
        choose = pick if len(crew.cards) < 3 * allies else rng.choice
        crew = replace(crew, cards=(*crew.cards, choose(choices)))
    crew = _with_events(crew, [card for card in cards if isinstance(card, EventCard)], gang.points, rng)
    return replace(
        gang,
        leader=crew.leader,
        cards=tuple(card.name for card in crew.cards),
        events=tuple(card.name for card in crew.events),
    )


def _with_leader(crew: Crew, cards: Cards, pick: Pick, rng: Random) -> Crew:
    if crew.faction:
        return crew
    everyone = [card for card in cards if isinstance(card, Personality)]
    factions = [card.faction for card in crew.cards]
    most = max((factions.count(card.faction) for card in everyone), default=0)
    named = [card for card in everyone if card.name == crew.leader]
    fitting = named or [card for card in everyone if factions.count(card.faction) == most]
    if present := [card for card in fitting if card in crew.cards]:
        return replace(crew, leader=rng.choice(present).name)
    if not fitting:
        return crew
    leader = pick(fitting)
    return replace(crew, leader=leader.name, cards=(leader, *crew.cards))


def _affordable(
    crew: Crew, cards: Sequence[Personality | Character], limit: int
) -> list[Personality | Character]:
    # One more card makes one more event free.
    pays_for_one = sum(event.cost == FREE_EVENT_COST for event in crew.events) > crew.free_events
    refund = FREE_EVENT_COST if pays_for_one else 0
    left, room = limit - crew.points + refund, MAX_GANG_FIGURES - crew.figures
    return [
        card
        for card in cards
        if card.cost <= left
        and card.figures <= room
        and (isinstance(card, Character) or card not in crew.cards)
    ]


def _with_events(crew: Crew, events: Sequence[EventCard], limit: int, rng: Random) -> Crew:
    def plus(choices: Sequence[EventCard]) -> Crew:
        fresh = [event for event in choices if event not in crew.events]
        return replace(crew, events=(*crew.events, rng.choice(fresh or choices)))

    free = [event for event in events if event.cost == FREE_EVENT_COST]
    while free and crew.free_events < len(crew.cards) and len(crew.events) < MAX_ENTRIES:
        crew = plus(free)
    while len(crew.events) < len(crew.cards) + _PAID_EVENTS:
        left = limit - crew.points
        if not (choices := [event for event in events if event.cost <= left]):
            break
        crew = plus(choices)
    return crew


def trimmings(gang: Gang, cards: Cards) -> Iterator[Gang]:
    crew = muster(gang, cards)
    fighters, events = [card.name for card in crew.cards], [card.name for card in crew.events]
    while True:
        leader = crew.leader if crew.leader in fighters else ""
        yield replace(gang, leader=leader, cards=tuple(fighters), events=tuple(events))
        if not fighters and not events:
            return
        (events if len(events) > len(fighters) else fighters).pop()
