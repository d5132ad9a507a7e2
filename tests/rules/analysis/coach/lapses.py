"""A short game with one plain blunder in it."""

from functools import cache

from tests.rules.table.playing import asked, new_table, play_until
from turfwar_rules.streetwar.commands import Combo, EndTurn


@cache
def missed_combo():
    """The record of a game in which seat 0 once ends its turn on a combo, and that command's number."""
    table = new_table("streetwar", seed=1, options={"target": 30})

    def has_combo(table):
        legal = table.game.legal(table.seat(0).update().view)
        return asked("placing")(table) and any(isinstance(command, Combo) for command in legal)

    seq = play_until(table, has_combo).seq
    table.seat(0).submit(EndTurn(), seq)
    return play_until(table).record(), seq
