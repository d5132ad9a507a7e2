from collections import Counter

from tests.rules.contract.suite import Case, Contract
from turfwar_rules.wild.events import EventAdded
from turfwar_rules.wild.state import built_in_missions

MISSIONS = built_in_missions()[1:]


class TestWild(Contract):
    game_id = "wild"
    cases = (
        *(Case(seats, {}) for seats in range(2, 7)),
        Case(2, {"turns": 1}),
        Case(2, {"turns": 20, "points": 150}, "Back Alleys"),
        Case(3, {"turns": 4}, "Downtown"),
        Case(2, {"traits": False}),
        *(Case(mission.seats[0], {"mission": mission.id}) for mission in MISSIONS),
        *(Case(4, {"mission": mission.id, "turns": 3}) for mission in MISSIONS if mission.seats[1] >= 4),
    )

    def check_conserved(self, state):
        scene = state.scene
        assert len(scene.figures) == sum(crew.figures for crew in scene.setup.crews)
        cells = [figure.cell for figure in scene.figures if figure.where in ("street", "hidden")]
        assert len(cells) == len(set(cells))
        assert all(scene.setup.board.floor >> figure.cell & 1 for figure in scene.on_street())
        assert all(scene.survivors(unit) for unit in scene.deck)
        carriers = [loot.carrier for loot in scene.progress.loot if loot.carrier is not None]
        assert len(carriers) == len(set(carriers))
        assert all(scene.figures[carrier].where in ("street", "riding") for carrier in carriers)
        for seat, crew in enumerate(scene.setup.crews):
            in_play = Counter([*scene.stash[seat], *filter(None, [scene.held[seat]])])
            assert in_play <= Counter(crew.events)
            assert (state.secrets[seat] in {card.name for card in scene.stash[seat]}) == (seat in scene.added)

    def secrets_of(self, state, seat):
        return state.secrets[seat]

    def leaks(self, event, viewer):
        return isinstance(event, EventAdded) and event.seat != viewer and event.card is not None
