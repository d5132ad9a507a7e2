from itertools import product

from tests.rules.contract.suite import Case, Contract
from turfwar_rules.streetwar.city import DECK, mask_of
from turfwar_rules.streetwar.events import Drew
from turfwar_rules.streetwar.state import EMPTY

ALTERNATES = ({"target": 200}, {"neighborhood": True}, {"limited": True}, {"freedom": True})


class TestStreetwar(Contract):
    game_id = "streetwar"
    cases = tuple(
        Case(seats, first | second | third | fourth)
        for seats in (2, 3, 4)
        for first, second, third, fourth in product(*[({}, alternate) for alternate in ALTERNATES])
    )

    def check_conserved(self, state):
        scene = state.scene
        city = {block: card for block, card in enumerate(scene.blocks) if card != EMPTY}
        assert sorted(sum(state.hands, (*state.deck, *city.values()))) == list(range(48))
        assert max(map(len, state.hands)) <= 5
        assert DECK not in city
        assert (scene.live | scene.burnt, scene.live & scene.burnt) == (mask_of(city), 0)
        by_colour = [0] * len(scene.setup.colours)
        for block, card in city.items():
            by_colour[scene.setup.colour_of[card]] |= scene.live & 1 << block
        assert scene.live_by_colour == tuple(by_colour)
        assert all(card in state.hands[seat] for seat, card in scene.taken)

    def secrets_of(self, state, seat):
        return state.hands[seat]

    def leaks(self, event, viewer):
        return isinstance(event, Drew) and event.seat != viewer and event.cards != ()
