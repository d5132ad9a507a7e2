"""What a member's inbox says of a shared campaign."""

from collections.abc import Sequence

from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.storage.shared_seasons import SeasonPlan


def terms(plan: SeasonPlan) -> str:
    return (
        f"{counted(plan.nights, 'night')}, {wording.span(plan.deadline)} for an order, "
        f"fights at {wording.pace(plan.fights)}, {plan.level} rivals."
    )


def fight_title(scene: Scene, fight: Fight) -> str:
    return f"Night {fight.night}, {scene.setup.city[fight.block].name}"


def owed(scene: Scene, seats: Sequence[int]) -> str:
    """What the night is waiting for from these seats, if anything. A fight's game speaks for itself."""
    if not set(seats) & set(scene.waiting):
        return ""
    if scene.phase == "dusk":
        thing = "give your order"
    else:
        thing = "answer a sit-down" if any(map(scene.replies_owed, seats)) else "go to your fights"
    return f"Campaign, night {scene.tonight.number}: {thing}"


def at_dawn(scene: Scene, seat: int) -> str:
    """The end of the season, or what a seat has missed. All else waits in the paper."""
    if scene.outcome:
        winners = " and ".join(scene.gangs[winner].name for winner in scene.outcome.winners)
        who = "you" if scene.outcome.winners == (seat,) else winners
        return f"The campaign is over: {who} took the city."
    night = next((night for night in reversed(scene.nights) if night.rep), None)
    if night and night.missed(seat):
        return f"You missed night {night.number}'s order, so your gang lay low."
    if night and any(night.missed(seat, fight.number) for fight in night.fights):
        return f"You missed a fight on night {night.number}, so a bot played it."
    return ""
