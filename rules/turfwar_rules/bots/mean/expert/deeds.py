"""What it would mean for the active figure to do a deed, as features."""

from typing import NamedTuple

from turfwar_rules.bots.mean.expert.survey import Survey
from turfwar_rules.bots.mean.expert.threats import Threat
from turfwar_rules.bots.mean.worth import exchange, potshot
from turfwar_rules.mean import missions
from turfwar_rules.mean.odds import odds
from turfwar_rules.mean.state import Attack
from turfwar_rules.street.grid import holds


class Deed(NamedTuple):
    """Gains and risks are by exact odds."""

    melee: float = 0
    throw: float = 0
    gain: float = 0
    risk: float = 0
    scores: float = 0
    """The points that the attack can be expected to score at once."""
    shakes: float = 0
    """The chance that it brings a morale test."""
    disarms: float = 0
    snatches: float = 0
    hits_mark: float = 0
    risks_bounty: float = 0
    clears_post: float = 0
    clears_gate: float = 0
    intimidates: float = 0
    cows: float = 0
    """What intimidating adds to the attacks of friends that have yet to act."""
    inspires: float = 0
    readies: float = 0
    opens: float = 0
    tags: float = 0
    picks_up: float = 0
    guards: float = 0
    delivers: float = 0
    escapes: float = 0
    departs: float = 0
    actions_kept: float = 0


def blow_of(survey: Survey, threat: Threat, attack: Attack, kept: int = 0) -> Deed:
    """`kept` are the actions that the attack leaves."""
    scene, enemy = survey.scene, threat.enemy
    bonuses = attack.attack.bonus, attack.defence.bonus
    chances = odds(*bonuses, attack.risky)
    won, lost = chances.attacker_wins, chances.defender_wins
    risk = lost.beaten * survey.stakes.beaten + lost.doubled * survey.stakes.mauled
    risk += lost.tripled * survey.stakes.tripled
    if attack.risky:
        gain = exchange(*bonuses, survey.stakes, threat.stakes) + risk
    else:
        gain = potshot(*bonuses, threat.stakes)
    marked, harm = enemy.id in scene.progress.marked, won.tripled + won.doubled / 3 + won.beaten / 8
    posted = any(each.lure.kind == "hold" and holds(each.lure.cells, enemy.cell) for each in survey.offers)
    few = 2 * (len(scene.gang(enemy.seat)) - 1) < len(scene.setup.gangs[enemy.seat].figures)
    return Deed(
        melee=attack.risky,
        throw=not attack.risky,
        gain=gain,
        risk=risk,
        scores=won.tripled * missions.victory_points(scene, enemy),
        shakes=2 * won.tripled if few or enemy.rank.name == "Boss" else 0,
        disarms=harm * threat.harm,
        snatches=0 if marked else threat.bounty * (won.any if attack.risky else won.tripled),
        hits_mark=2 * threat.bounty * harm if marked else 0,
        risks_bounty=survey.bounty * lost.any,
        clears_post=2 * harm if posted else 0,
        clears_gate=won.tripled + won.doubled if holds(survey.board.thresholds, enemy.cell) else 0,
        actions_kept=kept * won.any / 2,
    )
