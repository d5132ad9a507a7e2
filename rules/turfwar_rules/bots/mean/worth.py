"""What figures, wounds and attacks are worth to a bot, in victory points."""

from functools import lru_cache
from typing import NamedTuple

from turfwar_rules.mean.cards import RankCard
from turfwar_rules.mean.odds import odds
from turfwar_rules.mean.state import Attack, Figure, Scene
from turfwar_rules.street.missions.lures import stake

HORIZON = 3
"""With fewer turns left than this, a figure's strength counts for less and its points for more."""
BODY = 1.5
"""Of any figure, however weak: it outnumbers, adds a die to the pool and puts off a morale test."""
HANDS = 2.5
"""More, in a mission with objectives, where a Wimp tags, carries and holds as well as a Boss."""
NERVE = 4.0
"""What a gang stands to lose in the morale test that follows its Boss's fall."""


class Stakes(NamedTuple):
    """What a figure's gang loses by each result against it."""

    beaten: float
    doubled: float
    mauled: float
    """Doubled in a melee, where the winner's weapon adds about a wound."""
    tripled: float


WORN_DOWN = Stakes(0.15, 0.3, 0.45, 1.0)
SNATCHED = Stakes(0.7, 0.3, 0.8, 0.9)


def turns_left(scene: Scene) -> int:
    """Counting this one."""
    return scene.setup.turns - scene.turn + 1


def _worth(rank: RankCard, wounds: int, future: float, share: float, body: float) -> float:
    strength = rank.combat_rating - wounds
    # A weak figure's points are partly lost already.
    safety = 1 - future * min(0.9, max(0.0, (6 - strength) / 10))
    punch = max(0, strength + 3) ** 2 / 8
    return future * (punch + body) + safety * (
        share * rank.victory_points + (NERVE if rank.name == "Boss" else 0)
    )


@lru_cache(maxsize=1024)
def stakes(rank: RankCard, wounds: int, turns: int, takeouts: int, has_objectives: bool) -> Stakes:
    """`takeouts` is the percentage of their usual points that the mission gives for figures."""
    future, body = min(1, turns / HORIZON), BODY + HANDS if has_objectives else BODY
    whole, *hurt = (_worth(rank, wounds + more, future, takeouts / 100, body) for more in range(4))
    return Stakes(whole - hurt[0], whole - hurt[1], whole - hurt[2], whole)


def is_wanted(scene: Scene, figure: Figure) -> bool:
    """Whether the mission has marked it, or it carries loot."""
    progress = scene.progress
    return figure.id in progress.marked or (
        bool(progress.loot) and progress.carried_by(figure.id) is not None
    )


def stakes_of(scene: Scene, figure: Figure, by: int | None = None) -> Stakes:
    """`by` is the seat that attacks it, if the mission's bounty on it is to count."""
    setup = scene.setup
    usual = stakes(
        figure.rank, figure.wounds, turns_left(scene), setup.staged.mission.takeouts, setup.has_objectives
    )
    if by is None or not is_wanted(scene, figure):
        return usual
    prize = stake(scene.contest, figure, by)
    # Any wound in a melee takes loot from its carrier, while a marked figure has to be worn down.
    shares = WORN_DOWN if figure.id in scene.progress.marked else SNATCHED
    return Stakes(*[loss + prize * share for loss, share in zip(usual, shares, strict=True)])


def might(figure: Figure) -> int:
    """What a figure adds to its die in any melee."""
    mood = (1 if figure.inspired else 0) - (1 if figure.intimidated_by else 0)
    return figure.rank.combat_rating - figure.wounds + mood


def exchange(attack: int, defence: int, mine: Stakes, theirs: Stakes) -> float:
    """What the attacker can expect to gain by a melee."""
    chances = odds(attack, defence)
    won, lost = chances.attacker_wins, chances.defender_wins
    return (won.beaten * theirs.beaten + won.doubled * theirs.mauled + won.tripled * theirs.tripled) - (
        lost.beaten * mine.beaten + lost.doubled * mine.mauled + lost.tripled * mine.tripled
    )


def potshot(attack: int, defence: int, theirs: Stakes) -> float:
    """The same for an attack that cannot be answered."""
    won = odds(attack, defence).attacker_wins
    return won.beaten * theirs.beaten + won.doubled * theirs.doubled + won.tripled * theirs.tripled


def gain(scene: Scene, attack: Attack) -> float:
    bonuses = attack.attack.bonus, attack.defence.bonus
    attacker, defender = scene.figures[attack.attacker], scene.figures[attack.defender]
    theirs = stakes_of(scene, defender, attacker.seat)
    if attack.risky:
        return exchange(*bonuses, stakes_of(scene, attacker, defender.seat), theirs)
    return potshot(*bonuses, theirs)
