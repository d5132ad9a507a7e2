"""Everything that a night did to one gang, whether or not it made a headline."""

from collections import Counter

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.state import Night, Scene
from turfwar_rules.core.text import counted
from turfwar_tui.campaign.biography import injury_words
from turfwar_tui.campaign.naming import fighter_name, in_a_list
from turfwar_tui.drawing.lines import Line, Span

_REASONS = {"turf": "from turf", "loot": "in loot", "stake": "in stakes"}
_MOST_SHAKEN = 2
"""More than so many are counted and not named, to leave room for the news that matters."""


def home_news(scene: Scene, night: Night, seat: int) -> list[Line]:
    news = [event for event in night.news if getattr(event, "seat", None) == seat]
    lines = [line for event in news if isinstance(event, ev.Scored) for line in _score(event)]
    lines += (
        [Span(f"+{event.rep}", "bold good"), Span(" rep for Downtown")]
        for event in night.news
        if isinstance(event, ev.DowntownWon) and seat in event.seats
    )
    lines += (
        [Span(f"+{event.rep}", "bold good"), Span(" rep for the raid")]
        for event in news
        if isinstance(event, ev.BlockBurnt) and event.rep
    )
    lines += (
        [Span(f"-{event.rep}", "bold bad"), Span(" rep for refusing")]
        for event in news
        if isinstance(event, ev.Refused)
    )
    lines += _cash(night, seat)
    shaken = [event for event in news if isinstance(event, ev.Injured) and event.injury == "shaken"]
    unnamed = shaken if len(shaken) > _MOST_SHAKEN else []
    groups: dict[Span, list[Span]] = {}
    for event in news:
        if event not in unnamed and (told := _about_a_fighter(event)):
            groups.setdefault(told[1], []).append(fighter_name(scene, told[0]))
    lines += ([*in_a_list(names), Span(": "), what] for what, names in groups.items())
    return [*lines, [Span(f"{len(unnamed)} fell, only shaken", "dim")]] if unnamed else lines


def _score(scored: ev.Scored) -> list[Line]:
    parts = ((scored.blocks, counted(scored.blocks, "block")), (scored.combo_rep, "the combo"))
    return [[Span(f"+{rep}", "bold good"), f" rep for {what}"] for rep, what in parts if rep]


def _cash(night: Night, seat: int) -> list[Line]:
    """What came in and went out, for each reason."""
    sums = Counter[str]()
    for event in night.news:
        if isinstance(event, ev.Paid) and seat in (event.seat, event.payer):
            sums[event.reason] += event.cash if event.seat == seat else -event.cash
    return [
        [Span(f"{'-' if cash < 0 else '+'}${abs(cash)}", "bold warn"), f" {words}"]
        for reason, words in _REASONS.items()
        if (cash := sums[reason])
    ]


def _about_a_fighter(event: ev.News) -> tuple[int, Span] | None:
    match event:
        case ev.Injured():
            return event.fighter, injury_words(event)
        case ev.Recovered():
            return event.fighter, Span("fit again", "good") if event.health == "fit" else Span("on the mend")
        case ev.AdvanceEarned():
            return event.fighter, Span("advance", "good")
        case ev.Nicknamed():
            return event.fighter, Span(f'now "{event.nickname}"', "warn")
        case ev.Succeeded():
            return event.fighter, Span("the new leader", "warn")
    return None
