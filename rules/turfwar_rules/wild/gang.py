"""Gang lists, and what makes one legal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from turfwar_rules.core.errors import suggestion
from turfwar_rules.core.game import Problem, Verdict
from turfwar_rules.core.text import Name, counted, fold
from turfwar_rules.street.maps import MAX_GANG_FIGURES
from turfwar_rules.wild.cards import Card, Character, EventCard, Personality
from turfwar_rules.wild.effects import Shift, Stat
from turfwar_rules.wild.traits import Traits

FREE_EVENT_COST = 5
MAX_ENTRIES = 200

Entries = Annotated[tuple[Name, ...], Meta(max_length=MAX_ENTRIES)]


class Gang(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A list of card names, as a player writes it. It need not be legal."""

    game: Literal["wild"] = "wild"
    name: Name
    points: Annotated[int, Meta(ge=1, le=10_000)] = 100
    leader: Annotated[str, Meta(max_length=40)] = ""
    cards: Entries = ()
    events: Entries = ()


class Veteran(Struct, frozen=True):
    """What sets one figure apart from the others of its card."""

    figure: Annotated[int, Meta(ge=0)]
    """Which one, counting the crew's figures card by card from 0."""
    name: Name | None = None
    traits: Traits = ()
    """On top of its card's. Their costs are added to its worth and to the crew's points."""
    shifts: tuple[tuple[Stat, Name, Shift], ...] = ()
    """Changes to its stats that last the whole game, each under a name."""
    grudge: int | None = None
    """The id of a figure that it attacks with an edge."""

    @property
    def cost(self) -> int:
        return sum(trait.cost for trait in self.traits)


class Crew(Struct, frozen=True):
    """A gang with its cards looked up. `unknown` holds a sentence for each name that was not found."""

    name: Name
    leader: str
    cards: Annotated[tuple[Personality | Character, ...], Meta(max_length=MAX_ENTRIES)]
    events: Annotated[tuple[EventCard, ...], Meta(max_length=MAX_ENTRIES)]
    unknown: tuple[str, ...] = ()
    veterans: Annotated[tuple[Veteran, ...], Meta(max_length=MAX_ENTRIES)] = ()
    vetted: bool = False
    """Its allies were checked as they joined, so it does not matter who is absent."""

    def without_traits(self) -> "Crew":
        return replace(
            self,
            cards=tuple(replace(card, traits=()) for card in self.cards),
            veterans=tuple(replace(veteran, traits=()) for veteran in self.veterans),
        )

    @property
    def figures(self) -> int:
        return sum(card.figures for card in self.cards)

    @property
    def free_events(self) -> int:
        return min(len(self.cards), sum(event.cost == FREE_EVENT_COST for event in self.events))

    @property
    def points(self) -> int:
        cards: tuple[Card, ...] = (*self.cards, *self.events)
        extras = sum(veteran.cost for veteran in self.veterans)
        return sum(card.cost for card in cards) + extras - FREE_EVENT_COST * self.free_events

    @property
    def faction(self) -> str | None:
        """The leader's, if there is a proper leader."""
        leaders = (card for card in self.cards if isinstance(card, Personality) and card.name == self.leader)
        return next((card.faction for card in leaders), None)


def muster(gang: Gang, cards: Sequence[Card]) -> Crew:
    """Looks up a list's names. An event counts as one whichever list it was written in."""
    known = {fold(card.name): card for card in cards}
    found = [known[fold(name)] for name in gang.cards + gang.events if fold(name) in known]
    strange = (name for name in dict.fromkeys(gang.cards + gang.events) if fold(name) not in known)
    # Finding a near name is slow, and a shelf of junk lists must not hold up a server.
    unknown = [
        f'There is no card named "{name}".' + suggestion(name, (card.name for card in cards if count < 20))
        for count, name in enumerate(strange)
    ]
    leader = known.get(fold(gang.leader))
    return Crew(
        gang.name,
        leader.name if leader else gang.leader,
        tuple(card for card in found if not isinstance(card, EventCard)),
        tuple(card for card in found if isinstance(card, EventCard)),
        tuple(unknown),
    )


def judge(crew: Crew, limit: int) -> Verdict:
    """The cost of a gang, and every reason why it is illegal."""
    return Verdict(crew.points, tuple(_problems(crew, limit)))


def _problems(crew: Crew, limit: int) -> Iterator[Problem]:
    for message in crew.unknown:
        yield Problem("gang", message)
    if crew.faction is not None:
        yield from () if crew.vetted else _ally_problems(crew, crew.faction)
    elif crew.leader:
        yield Problem("gang", f"{crew.leader} is not a personality in this list: name one that is as leader.")
    else:
        yield Problem("gang", "There is no leader: add a personality and make them leader.")
    for name, count in Counter(card.name for card in crew.cards if isinstance(card, Personality)).items():
        if count > 1:
            yield Problem(
                "gang", f"{name} is listed {count} times, but a personality joins once: remove {count - 1}."
            )
    numbers = [veteran.figure for veteran in crew.veterans]
    if len(set(numbers)) < len(numbers) or any(number >= crew.figures for number in numbers):
        yield Problem("gang", f"Each veteran must be a different one of its {crew.figures} figures.")
    if crew.points > limit:
        yield Problem("size", f"The gang costs {crew.points} of {limit} points: drop {crew.points - limit}.")
    if (excess := crew.figures - MAX_GANG_FIGURES) > 0:
        yield Problem(
            "size", f"The gang has {crew.figures} figures, and the most is {MAX_GANG_FIGURES}: drop {excess}."
        )


def _ally_problems(crew: Crew, faction: str) -> Iterator[Problem]:
    allies = [card for card in crew.cards if card.faction != faction]
    own = len(crew.cards) - len(allies)
    if own < 2 * len(allies):
        yield Problem(
            "allies",
            f"With {counted(len(allies), 'allied card')} you need {2 * len(allies)} {faction} cards, "
            f"and have {own}: add {2 * len(allies) - own} or drop an ally.",
        )
    vouched = {card.faction for card in allies if isinstance(card, Personality)}
    for name, ally in {card.name: card.faction for card in allies if card.faction not in vouched}.items():
        yield Problem("allies", f"{name} will only come with one of their own: add any {ally} personality.")
