"""Experience: Streetwar, as the table sees it."""

from functools import cache

from turfwar_rules.core.files import load_data
from turfwar_rules.core.game import Decision, Game, Kit, Outcome, Request, Standing
from turfwar_rules.core.options import Option
from turfwar_rules.streetwar import referee, secrecy
from turfwar_rules.streetwar.cards import Card
from turfwar_rules.streetwar.commands import Command
from turfwar_rules.streetwar.events import Event
from turfwar_rules.streetwar.evolve import evolve
from turfwar_rules.streetwar.state import TARGETS, Setup, State, View, initial

StreetwarKit = Kit[Card, None, None]

OPTIONS = (
    Option(
        "target", "Target", 100, (100, 200, 300), TARGETS, "The score to reach. 200 or 300 is a Marathon."
    ),
    Option("neighborhood", "Neighborhood", False, help="Each corner starts with a card from the deck."),
    Option("limited", "Limited", False, help="Each colour's effect works once a turn."),
    Option("freedom", "Freedom", False, help="A card may go on any free block."),
)


@cache
def _kit() -> StreetwarKit:
    return Kit(load_data("turfwar_rules.streetwar", "cards.toml", dict[str, tuple[Card, ...]])["cards"])


def _prepare(kit: StreetwarKit, request: Request[None, None]) -> Setup:
    options = request.options
    return Setup(
        kit.cards,
        request.seats,
        target=int(options["target"]),
        neighborhood=bool(options["neighborhood"]),
        limited=bool(options["limited"]),
        freedom=bool(options["freedom"]),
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
