"""Spending the points that a list has left. Filling only ever adds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from turfwar_rules.content.gangs.lists import (
    AnyGang,
    Cards,
    MeanGang,
    WildGang,
    by_name,
    card_names,
    verdict_on,
)
from turfwar_rules.content.gangs.names import figure_name
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.text import fold
from turfwar_rules.mean import gang as mean
from turfwar_rules.mean.cards import ranks, weapons
from turfwar_rules.street.maps import MAX_GANG_FIGURES
from turfwar_rules.wild import gang as wild
from turfwar_rules.wild.cards import Character, EventCard, Personality

_ATTEMPTS = 40
_PAID_EVENTS = 2

Pick = Callable[[Sequence[Any]], Any]


def _cheapest(cards: Sequence[Any]) -> Any:
    return min(cards, key=lambda card: card.cost)


def fill(gang: AnyGang, cards: Cards, rng: Random) -> AnyGang:
    """The legal completion, of several random ones, that spends most. Refuses if it finds none."""
    best, most = None, -1
    known = by_name(cards)
    for attempt in range(_ATTEMPTS if all(fold(name) in known for name in card_names(gang)) else 0):
        # What the rules demand may fit only if it is bought at the lowest price.
        pick = _cheapest if attempt % 4 == 3 else rng.choice
        if isinstance(gang, WildGang):
            full: AnyGang = _fill_wild(gang, cards, pick, rng)
        else:
            full = _fill_mean(gang, cards, rng)
        verdict = verdict_on(full, cards)
        if not verdict.problems and verdict.points > most:
            best, most = full, verdict.points
        if most == gang.points:
            break
    if best is None:
        problem = verdict_on(gang, cards).problems[0]
        raise Refusal(problem.rule, f"Adding to this list cannot make it legal. {problem.message}")
    return best


def _fill_mean(gang: MeanGang, cards: Cards, rng: Random) -> MeanGang:
    figures = list(gang.figures)
    left = gang.points - sum(mean.cost(member, cards) for member in figures)
    led = any(fold(member.rank) == "boss" for member in figures)
    while len(figures) < MAX_GANG_FIGURES:
        choices = [
            (rank, weapon)
            for rank in ranks(cards)
            for weapon in weapons(cards)
            if (rank.name == "Boss") != led and rank.cost + weapon.cost <= left
        ]
        if not choices:
            break
        rank, weapon = rng.choice(choices)
        name = figure_name((member.name for member in figures), rng)
        figures.append(mean.Member(name, rank.name.lower(), weapon.name.lower()))
        left, led = left - rank.cost - weapon.cost, True
    return replace(gang, figures=tuple(figures))


def _fill_wild(gang: WildGang, cards: Cards, pick: Pick, rng: Random) -> WildGang:
    crew = _with_leader(wild.muster(gang, cards), cards, pick, rng)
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


def _with_leader(crew: wild.Crew, cards: Cards, pick: Pick, rng: Random) -> wild.Crew:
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
    crew: wild.Crew, cards: Sequence[Personality | Character], limit: int
) -> list[Personality | Character]:
    # One more card makes one more event free.
    paid = sum(event.cost == wild.FREE_EVENT_COST for event in crew.events) > crew.free_events
    left, room = limit - crew.points + wild.FREE_EVENT_COST * paid, MAX_GANG_FIGURES - crew.figures
    return [
        card
        for card in cards
        if card.cost <= left
        and card.figures <= room
        and (isinstance(card, Character) or card not in crew.cards)
    ]


def _with_events(crew: wild.Crew, events: Sequence[EventCard], limit: int, rng: Random) -> wild.Crew:
    def plus(choices: Sequence[EventCard]) -> wild.Crew:
        fresh = [event for event in choices if event not in crew.events]
        return replace(crew, events=(*crew.events, rng.choice(fresh or choices)))

    free = [event for event in events if event.cost == wild.FREE_EVENT_COST]
    while free and crew.free_events < len(crew.cards) and len(crew.events) < wild.MAX_ENTRIES:
        crew = plus(free)
    while len(crew.events) < len(crew.cards) + _PAID_EVENTS:
        left = limit - crew.points
        if not (choices := [event for event in events if event.cost <= left]):
            break
        crew = plus(choices)
    return crew


def refitted(gang: AnyGang, cards: Cards, points: int) -> AnyGang:
    """A ready gang, trimmed and filled to be legal with these cards at these points, if it can be."""
    if gang.points == points and not verdict_on(gang, cards).problems:
        return gang
    for cut in _trimmings(replace(gang, points=points), cards):
        with suppress(Refusal):
            return fill(cut, cards, Random(gang.name))
    return gang


def _trimmings(gang: AnyGang, cards: Cards) -> Iterator[AnyGang]:
    """The gang without its unknown cards, and then with one entry fewer each time, down to none."""
    if isinstance(gang, MeanGang):
        yield from (replace(gang, figures=gang.figures[:size]) for size in range(len(gang.figures), -1, -1))
        return
    crew = wild.muster(gang, cards)
    fighters, events = [card.name for card in crew.cards], [card.name for card in crew.events]
    while True:
        leader = crew.leader if crew.leader in fighters else ""
        yield replace(gang, leader=leader, cards=tuple(fighters), events=tuple(events))
        if not fighters and not events:
            return
        (events if len(events) > len(fighters) else fighters).pop()
