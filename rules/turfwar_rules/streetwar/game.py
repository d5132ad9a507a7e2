"""Experience: Streetwar, as the table sees it."""

from functools import cache

from turfwar_rules.core.game import Decision, Game, Kit, Outcome, Request, Standing
from turfwar_rules.core.options import Option
from turfwar_rules.streetwar import flow, referee, secrecy
from turfwar_rules.streetwar.cards import Card
from turfwar_rules.streetwar.commands import Command
from turfwar_rules.streetwar.decks import CLASSIC, decks, head_start
from turfwar_rules.streetwar.events import Event
from turfwar_rules.streetwar.evolve import evolve
from turfwar_rules.streetwar.state import TARGETS, Setup, State, View, initial

StreetwarKit = Kit[Card, None, None]

DECK = Option(
    "deck",
    "Deck",
    CLASSIC,
    tuple(decks()),
    help=" ".join(f"{deck.id.title()}: {deck.about}." for deck in decks().values()),
)
OPTIONS = (
    Option(
        "target", "Target", 100, (100, 200, 300), TARGETS, "The score to reach. 200 or 300 is a Marathon."
    ),
    DECK,
    Option(
        "head_start",
        "Head start",
        False,
        help="Those who play early start with points, which evens the seats.",
    ),
    Option("neighborhood", "Neighborhood", False, help="Each corner starts with a card from the deck."),
    Option("limited", "Limited", False, help="Each colour's effect works once a turn."),
    Option("freedom", "Freedom", False, help="A card may go on any free block."),
)


@cache
def _kit() -> StreetwarKit:
    return Kit(decks()[CLASSIC].cards)


def _prepare(kit: StreetwarKit, request: Request[None, None]) -> Setup:
    options = request.options
    deck, target = decks()[str(options["deck"])], int(options["target"])
    cards = kit.cards if deck.id == CLASSIC else deck.cards
    return Setup(
        cards,
        request.seats,
        target=target,
        neighborhood=bool(options["neighborhood"]),
        limited=bool(options["limited"]),
        freedom=bool(options["freedom"]),
        deck=deck.id,
        head_start=head_start(deck, cards, request.seats, target) if options["head_start"] else (),
    )


def _pending(state: State) -> Decision | Outcome:
    assert state.scene.pending
    return state.scene.pending


GAME: Game[Setup, State, View, Command, Event] = Game(
    id="streetwar",
    revision=1,
    setup_type=Setup,
    view_type=View,
    command_type=Command,
    event_type=Event,
    options=OPTIONS,
    kit=_kit,
    prepare=_prepare,
    rematch=flow.rematch,
    initial=initial,
    start=referee.start,
    pending=_pending,
    legal=referee.legal,
    decide=referee.decide,
    concede=referee.concede,
    evolve=evolve,
    view=secrecy.view,
    redact=secrecy.redact,
    sample=secrecy.sample,
    standing=lambda state: Standing(state.scene.round, state.scene.scores),
)
