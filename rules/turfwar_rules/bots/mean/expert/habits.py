"""The fitted weights by which `expert` plays and judges. scripts/fit_habits.py writes them."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from operator import mul
from typing import Literal, NamedTuple, get_args

from turfwar_rules.bots.mean.worth import turns_left
from turfwar_rules.core.files import load_data
from turfwar_rules.mean.state import Scene

Topic = Literal["moves", "dice", "order", "prospects"]
TOPICS: tuple[Topic, ...] = get_args(Topic)

Row = Sequence[float]
Circumstances = tuple[str, ...]
"""Such as the mission, and how late it is. Each has weights of its own, and they add up."""


class Choice(NamedTuple):
    topic: Topic
    circumstances: Circumstances
    rows: Sequence[Row]
    """The features of each alternative."""


class Habits:
    """A circumstance that was never fitted, such as a player's own mission, adds nothing."""

    def __init__(self, tables: Mapping[Topic, Mapping[str, Row]]) -> None:
        self._tables = tables
        self._weights = lru_cache(maxsize=4096)(self._added_up)

    def _added_up(self, topic: Topic, circumstances: Circumstances) -> Row:
        table = self._tables[topic]
        rows = [table[each] for each in ("always", *circumstances) if each in table]
        return [sum(column) for column in zip(*rows, strict=True)]

    def scores(self, choice: Choice) -> list[float]:
        weights = self._weights(choice.topic, choice.circumstances)
        return [sum(map(mul, row, weights)) for row in choice.rows]

    def best(self, choice: Choice) -> int:
        scores = self.scores(choice)
        return scores.index(max(scores))


@cache
def fitted() -> Habits:
    return Habits(load_data("turfwar_rules.bots.mean", "habits.toml", dict[Topic, dict[str, list[float]]]))


def task_of(scene: Scene, seat: int) -> str:
    layout = scene.setup.staged
    role = layout.role(seat)
    return f"{layout.mission.id} {role}" if role else layout.mission.id


def stage_of(scene: Scene) -> str:
    left = turns_left(scene)
    if left <= 2:
        return "last turn" if left == 1 else "last turn but one"
    return "opening" if scene.turn <= 2 else "middle"


def place_of(scene: Scene, seat: int) -> str:
    """In this turn's order."""
    return "acts last" if scene.order[-1] == seat else "acts sooner"


def lead_of(scene: Scene, seat: int) -> int:
    return scene.scores[seat] - max(score for other, score in enumerate(scene.scores) if other != seat)


def standing_of(scene: Scene, seat: int) -> str:
    lead = lead_of(scene, seat)
    return "ahead" if lead > 0 else "behind" if lead else "level"
