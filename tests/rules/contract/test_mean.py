from tests.rules.contract.suite import Case, Contract


class TestMean(Contract):
    game_id = "mean"
    cases = (
        *(
            Case(seats, {"mission": mission})
            for seats in range(2, 7)
            for mission in ("rumble", "tagging", "home")
        ),
        *(Case(2, {"mission": mission}) for mission in ("siege", "rooftops", "snitch", "breakout")),
        *(Case(seats, {"mission": mission}) for seats in (2, 5) for mission in ("smash", "colours")),
        Case(2, {"turns": 1, "traits": False}),
        Case(2, {"turns": 20, "knockback": False}, "Dock Road"),
    )

    def check_conserved(self, state):
        assert len(state.figures) == sum(len(gang.figures) for gang in state.setup.gangs)
        assert all((figure.where == "street") == (figure.cell >= 0) for figure in state.figures)
        cells = [figure.cell for figure in state.on_street()]
        assert len(cells) == len(set(cells))
        assert all(state.setup.board.floor(state.opened) >> cell & 1 for cell in cells)
        assert all(0 <= figure.actions <= 3 for figure in state.figures)
        assert all(figure.seat == state.seat for figure in state.yet_to_act())
        assert not any(state.gang(seat) for seat in state.gone)
        carriers = [loot.carrier for loot in state.progress.loot if loot.carrier is not None]
        assert len(carriers) == len(set(carriers))
        assert all(state.figures[carrier].where == "street" for carrier in carriers)

    def secrets_of(self, state, seat):
        return None

    def leaks(self, event, viewer):
        return False
