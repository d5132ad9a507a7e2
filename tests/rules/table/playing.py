"""Tables to test with."""

from random import Random

from turfwar_rules import bots, catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import Decision
from turfwar_rules.host.names import name_players
from turfwar_rules.table.table import Table


def new_table(game="wild", seats="human,normal", seed=1, **setup):
    rules, kinds = catalog.load(game), seats.split(",")
    return Table.open(rules, make_setup(rules, len(kinds), **setup), name_players(kinds), seed)


def play_one(table, level="random"):
    seat = table.seat(table.pending.seat)
    command = bots.bot(table.game.id, level)(seat.update().view, Random(table.seq))
    seat.submit(command, table.seq)
    return command


def play_until(table, condition=lambda table: False, level="normal"):
    """Until the condition holds, or else to the end."""
    while isinstance(table.pending, Decision) and not condition(table):
        play_one(table, level)
    return table


def asked(question, seat=0):
    return lambda table: table.pending == Decision(seat, question)
