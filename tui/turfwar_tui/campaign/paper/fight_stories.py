"""The report of a fight: what it changed, and how it went."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules.bots.rivals.roster import rivals
from turfwar_rules.campaign import crews
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.city import LOCALS, Combo, best_combo, live
from turfwar_rules.campaign.fights import Fight, Result
from turfwar_rules.campaign.state import Night, Scene
from turfwar_tui.campaign.naming import (
    block_name,
    fighter_name,
    gang_name,
    humans,
    mission_title,
    ranked,
    sentences,
)
from turfwar_tui.campaign.paper.phrasings import Phrasebook, Words
from turfwar_tui.campaign.paper.story import Story
from turfwar_tui.drawing.lines import Line, Span

_WEIGHTS = {
    "downtown": 200,
    "downtown_shared": 200,
    "broken": 70,
    "combo": 65,
    "retaken": 55,
    "taken": 50,
    "burnt": 48,
    "talked": 42,
    "locals": 38,
    "held": 35,
    "claimed": 32,
    "foiled": 30,
    "standoff": 28,
    "outtalked": 25,
}
_SHORT_HANDED = 0.85
"""Of the points that a side could have fielded."""
_CLOSE, _ROUT = 0.8, 0.25
"""The loser's score, as a share of the winner's."""


class _Report(NamedTuple):
    scene: Scene
    night: Night
    fight: Fight
    result: Result
    book: Phrasebook

    @property
    def places(self) -> list[int]:
        """The sides, from the winner down."""
        return sorted(ranked(self.result.scores), key=lambda place: place not in self.result.winners)

    @property
    def holder(self) -> int:
        return self.night.before[self.fight.block].holder

    @property
    def winner(self) -> int:
        return self.fight.sides[self.places[0]].seat

    @property
    def loser(self) -> int:
        """The holder if it lost, or else the runner-up."""
        was_there = self.fight.place_of(self.holder) is not None
        return (
            self.holder if was_there and self.holder != self.winner else self.fight.sides[self.places[1]].seat
        )

    @property
    def made(self) -> Combo | None:
        combo = best_combo(self.scene.setup.city, live(self.night.after, self.winner))
        is_taken = (
            self.winner not in (LOCALS, self.holder)
            and self.night.after[self.fight.block].holder == self.winner
        )
        return combo if is_taken and combo and self.fight.block in (*combo.blocks, combo.exxta) else None

    @property
    def broken(self) -> Combo | None:
        if self.holder == LOCALS or self.fight.winner is None or self.winner == self.holder:
            return None
        had, has = (
            best_combo(self.scene.setup.city, live(turf, self.holder))
            for turf in (self.night.before, self.night.after)
        )
        return (
            had if had and self.fight.block in had.blocks and (not has or has.colour != had.colour) else None
        )

    def kind(self) -> str:
        fight, winner = self.fight, self.fight.winner
        if fight.kind == "downtown":
            return "downtown" if winner else "downtown_shared"
        if fight.kind == "sit-down":
            return "talked" if winner and winner.aim == "take" else "outtalked"
        if winner is None:
            return "standoff"
        if winner.aim == "hold":
            return "locals" if winner.seat == LOCALS else "foiled" if fight.kind == "raid" else "held"
        return "burnt" if winner.aim == "raid" else self._kind_of_take()

    def _kind_of_take(self) -> str:
        if self.broken:
            return "broken"
        if self.made:
            return "combo"
        if self.holder == LOCALS:
            return "claimed"
        earlier = self.scene.nights[: self.night.number]
        return (
            "retaken"
            if any(each.before[self.fight.block].holder == self.winner for each in earlier)
            else "taken"
        )

    def words(self) -> Words:
        scene, scores = self.scene, self.result.scores
        winner, loser = self.winner, self.loser
        if self.fight.winner is None and self.fight.kind == "sit-down":
            winner, loser = self.holder, self.fight.sides[0].seat
        return {
            "gang": gang_name(scene, winner),
            "other": gang_name(scene, loser),
            "block": block_name(scene, self.fight.block),
            "score": f"{scores[self.places[0]]}-{scores[self.fight.place_of(self.loser) or 0]}",
        }

    def course(self) -> Iterator[Line]:
        say, fight, result = self.book.say, self.fight, self.result
        for event in self.night.news:
            if isinstance(event, ev.Refused) and event.fight == fight.number:
                yield say("refused", {"gang": gang_name(self.scene, event.seat), "rep": event.rep})
        for side in fight.sides:
            if self.night.missed(side.seat, fight.number):
                yield say("stood_in", {"gang": gang_name(self.scene, side.seat)})
        if len(fight.sides) > 2 and fight.kind != "downtown":
            yield say("crowd", {"count": len(fight.sides)})
        if fight.winner or fight.kind != "downtown":
            yield say(self._margin(), self.words())
        yield from self._causes()
        takeouts = Counter(
            blow.by
            for blow in result.blows
            if blow.by is not None and fight.find(blow.by)[0] != fight.find(blow.victim)[0]
        )
        for fighter, count in takeouts.most_common(1):
            if count > 1:
                side = fight.find(fighter)[0]
                words = {
                    "fighter": fighter_name(self.scene, fighter, fight),
                    "gang": gang_name(self.scene, side.seat),
                }
                held_on = fight.winner is None and side.aim == "hold"
                kind = "star" if side == fight.winner or held_on else "star_in_vain"
                yield say(kind, {**words, "count": count})

    def _causes(self) -> Iterator[Line]:
        """What tipped it before a die was thrown."""
        won, lost = self.fight.winner, self.fight.sides[self.fight.place_of(self.loser) or 0]
        if not won:
            return
        for edge in won.edges[-1:]:
            saw_it_coming = edge == "dug-in" and self.night.orders[won.seat].kind != "lie-low"
            yield self.book.say("expected" if saw_it_coming else edge, self.words())
        fielded = crews.cost(self.scene.setup.rules, lost.crew or ())
        if fielded < _SHORT_HANDED * lost.points:
            yield self.book.say("short_handed", {**self.words(), "points": fielded, "limit": lost.points})

    def _margin(self) -> str:
        result, loser = self.result, self.fight.place_of(self.loser) or 0
        if loser in result.conceded:
            return "conceded"
        if self.fight.winner is None:
            return "level"
        share = result.scores[loser] / max(1, result.scores[self.places[0]])
        return (
            "close"
            if share >= _CLOSE
            else "rout"
            if share <= _ROUT and result.scores[self.places[0]] > 4
            else "clear"
        )

    def consequences(self) -> Iterator[Line]:
        say, fight = self.book.say, self.fight
        if broken := self.broken:
            yield say("broken_body", {**self.words(), "rep": broken.rep})
        if made := self.made:
            yield say("combo_body", {**self.words(), "rep": made.rep})
        if fight.stake:
            yield say("stake", {"cash": f"${fight.stake}"})
        paid = [event for event in self.night.news if isinstance(event, ev.Paid) and event.reason == "loot"]
        if self.kind() == "burnt":
            yield say("loot", {"cash": f"${sum(event.cash for event in paid if event.seat == self.winner)}"})
        for event in self.night.news:
            if isinstance(event, ev.BlockBurnt) and event.fight == fight.number and event.rep > 1:
                yield say("spoils", {**self.words(), "rep": event.rep})
            if isinstance(event, ev.DowntownWon):
                yield say("prize", {"rep": event.rep if fight.winner else f"a share of {self.night.prize}"})

    def quote(self) -> Iterator[Line]:
        """A rival has something to say about a fight with a human."""
        scene, seats = self.scene, {self.winner, self.loser}
        if not self.fight.winner or not seats & set(humans(scene)):
            return
        for seat in seats - {LOCALS}:
            boss = scene.setup.bosses[seat]
            if rival := next((each for each in rivals() if each.id == boss.rival), None):
                mood, lines = ("won", rival.talk.won) if seat == self.winner else ("lost", rival.talk.lost)
                yield self.book.say(
                    "quote", {"boss": boss.name, "words": self.book.pick(f"{rival.id} {mood}", lines)}
                )


def fight_story(scene: Scene, night: Night, fight: Fight, book: Phrasebook) -> Story:
    assert fight.result
    report = _Report(scene, night, fight, fight.result, book)
    kind, seats = report.kind(), tuple(side.seat for side in fight.sides)
    dateline = [Span(f"{mission_title(scene, fight)}." if fight.mission else "A sit-down.", "italic")]
    body = sentences([dateline, *report.course(), *report.consequences(), *report.quote()])
    return Story(book.say(kind, report.words()), body, fight, 0, _WEIGHTS[kind], seats)
