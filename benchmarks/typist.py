"""Finds the fewest keys that make one seat's moves in some recorded games, and prints them as JSON.

`benchmarks.keys` runs this file in each checkout that it compares, so it takes each screen as it finds it.
Every key is pressed on the real screen, at 80x24, and must lead to just the commands of the record.
"""

import asyncio
import json
import sys
from collections import deque
from copy import deepcopy
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import asdict, replace

from tests.tui.driving import make_app, running
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision
from turfwar_rules.table.record import read_record
from turfwar_rules.table.table import Table

try:
    from turfwar_tui.play.mode import PlayMode
except ImportError:
    from turfwar_tui.sitting import Sitting as PlayMode

CURSOR_KEYS = "up down left right pageup pagedown < > { } 1 3 7 9".split()  # noqa: SIM905
"""Each is tried, and counts only where it moves the cursor."""
CHORES = ("setup", "deployment", "command")
"""The record's bot did these, so one key does them in every version."""
ADJUSTMENTS = {"mean": (["-"], ["-", "-"]), "wild": (["e"], ["w"], ["w", "w"])}
"""For fewer extra actions, or the use of a held event."""
DIRECT_KEYS = {"Pass": "space", "Stay": "space", "EndPhase": "e", "ReadyWeapon": "r", "PlayEvent": "e"}
REMEMBERED = ("now", "plans", "plan", "turn", "hand", "_picked", "_warned_at")


def _alike(one, other):
    """The same command, but perhaps for its extra actions."""
    return type(one) is type(other) and asdict(one) | {"extra": 0} == asdict(other) | {"extra": 0}


class Script:
    """Stands in for a seat. It takes the record's next command and no other."""

    def __init__(self, table):
        self.frames, self._seat = table.timeline.frames, table.seat(0)
        self.step, self.strayed, self._seq, self._listener = 0, False, 0, None
        self.game, self._update = table.game.id, cache(self._seat.update)

    def update(self, step=-1):
        return replace(self._update(self.step if step < 0 else step), seq=self._seq)

    def subscribe(self, listener):
        self._listener = listener
        return lambda: None

    def asked(self):
        pending = self.update().pending
        return pending.question if isinstance(pending, Decision) and pending.seat == 0 else None

    @property
    def over(self):
        return self.step == len(self.frames) - 1

    def ahead(self):
        return [frame.entry.command for frame in self.frames[self.step + 1 :] if frame.entry.seat == 0][:5]

    def submit(self, command, seq):
        self._seq += 1
        if command != self.frames[self.step + 1].entry.command:
            self.strayed = True
            raise Refusal("turn", "That is not the record's move.")
        self.advance()

    def advance(self):
        """One step, and then the other seats' replies."""
        while not self.over:
            self.step, self._seq = self.step + 1, self._seq + 1
            self._listener(self.update())
            if self.asked():
                return


class Typist:
    def __init__(self, screen, script):
        self.screen, self.script, self.grid = screen, script, screen.field.grid
        self._neighbours = None

    def save(self):
        kept = {name: value for name, value in vars(self.screen).items() if name in REMEMBERED}
        return self.script.step, self.screen.cursor, kept, deepcopy(getattr(self.screen, "held_events", None))

    def play(self, state, keys):
        """Presses some keys from a saved state, and says whether they kept to the record."""
        self.script.step, self.screen.field.cursor, kept, held = state
        self.script.strayed = False
        vars(self.screen).update(kept)
        if held is not None:
            self.screen.held_events = deepcopy(held)
        for key in keys:
            self.screen.press(key)
        return not self.script.strayed

    def neighbours(self, state):
        """Where each key takes the cursor from each cell. Its step is found in the middle of the map."""
        if self._neighbours is None:
            grid, steps = self.grid, {}
            x, y = grid.width // 2, grid.height // 2
            for key in CURSOR_KEYS:
                self.play((state[0], grid.cell(x, y), *state[2:]), [key])
                to_x, to_y = grid.xy(self.screen.cursor)
                steps[key] = to_x - x, to_y - y
            self._neighbours = {
                grid.cell(x, y): {
                    grid.cell(min(max(x + dx, 0), grid.width - 1), min(max(y + dy, 0), grid.height - 1)): key
                    for key, (dx, dy) in steps.items()
                }
                for x, y in product(range(grid.width), range(grid.height))
            }
        return self._neighbours

    def walks(self, state, starts):
        """The fewest keys to every cell, given the keys that reach some."""
        best, neighbours = dict(starts), self.neighbours(state)
        queue = deque(sorted(best, key=lambda cell: len(best[cell])))
        while queue:
            cell = queue.popleft()
            for there, key in neighbours[cell].items():
                if there not in best or len(best[there]) > len(best[cell]) + 1:
                    best[there] = [*best[cell], key]
                    queue.append(there)
        return best

    def jumps(self, state, lead):
        """The keys that go straight to something, and its cell, where the screen has any."""
        self.play(state, [*lead, "f"])
        finder, self.screen.finder = getattr(self.screen, "finder", None), None
        labels = finder.cells.items() if finder else ()
        # A capital alone goes round the figures that share it, so it is relied on only where none do.
        letters = [piece.token.letter for piece in self.screen.position.pieces.values()] if finder else []
        alone = {label for label, _ in labels if label.isupper() and letters.count(label) == 1}
        return [([label] if label in alone else ["f", label], cell) for label, cell in labels]

    def taking_up(self, state):
        """The fewest keys that put the record's next figure in hand."""
        if self.script.asked() != "activating":
            return []
        wanted = getattr(self.script.ahead()[0], "figure", None)
        there = None if wanted is None else self.screen.view.scene.figures[wanted].cell
        jumps = [keys for keys, cell in self.jumps(state, []) if cell == there]
        for keys in sorted([*(["n"] * count for count in range(6)), *jumps], key=len):
            self.play(state, keys)
            if getattr(self.screen.actor, "id", None) == wanted:
                return keys
        return []

    def offers(self, state, lead):
        """Each plan that a run of one key visits: its keys, the cursor's cell and the plan."""
        self.play(state, lead)
        yield lead, self.screen.cursor, self.screen.plan
        rounds = len(self.screen.plans)
        for key in ("tab", "shift+tab", "t", "s"):
            self.play(state, lead)
            for count in range(1, rounds + 1 if "tab" in key else 6):
                self.screen.press(key)
                yield [*lead, *[key] * count], self.screen.cursor, self.screen.plan
        if any(type(command).__name__ == "Intimidate" for command in self.script.ahead()[:2]):
            # The key starts with whoever is under the cursor, and in a crowd has a long way round.
            for key, count in product(("tab", "shift+tab"), range(1, rounds)):
                self.play(state, keys := [*lead, *[key] * count, "s"])
                yield keys, self.screen.cursor, self.screen.plan

    def attempts(self, state):
        """Every run of keys that might make the next move, but for its last key, and that key."""
        self.play(state, [])
        ahead, figures, asked = self.script.ahead(), self.screen.view.scene.figures, self.script.asked()
        lead, kinds = self.taking_up(state), {type(command).__name__ for command in ahead[:3]}
        yield from ((lead, key) for kind, key in DIRECT_KEYS.items() if kind in kinds)
        starts = {}
        for keys, cell, plan in sorted(self.offers(state, lead), key=lambda offer: len(offer[0])):
            if plan and any(_alike(command, other) for command in plan.commands[:1] for other in ahead[:3]):
                yield keys, "enter"
            starts.setdefault(cell, keys)
        if asked == "events":
            yield from (([], digit) for digit in "123456789")
            return
        if asked == "activating":
            # A figure that is off the street is taken up without being put in hand.
            yield from ((["n"] * count, "enter") for count in range(3))
        friends = {figure.cell for figure in figures if figure.seat == 0 and asked == "activating"}
        for jump, cell in self.jumps(state, lead):
            if cell not in friends:
                starts[cell] = min(starts.get(cell, [*lead, *jump]), [*lead, *jump], key=len)
        walks = self.walks(state, starts)
        for command in ahead:
            for field, value in asdict(command).items():
                cell = figures[value].cell if field in ("target", "figure") and value is not None else value
                if field in ("cell", "place", "target", "figure") and cell in walks:
                    yield walks[cell], "enter"

    def moves(self, state):
        """Each run of keys that keeps to the record, and the state that it leaves."""
        self.play(state, [])
        if (chore := self.script.asked()) in CHORES:
            while self.script.asked() == chore and not self.script.over:
                self.script.advance()
            self.screen.play_on()
            if not self.script.strayed:
                yield ["a"], self.save()
            return
        for keys, last in {(*keys, last): (keys, last) for keys, last in self.attempts(state)}.values():
            for adjustment in ([], *ADJUSTMENTS[self.script.game]):
                run = [*keys, *adjustment, last]
                kept_to_it = self.play(state, run)
                if kept_to_it and self.script.step > state[0]:
                    yield run, self.save()
                if kept_to_it:
                    break

    def fewest(self):
        """By dynamic programming over the steps of the game. None if no keys make these moves."""
        if not self.script.asked():
            self.script.advance()
        self.screen.play_on()
        best = {self.script.step: ([], self.save())}
        for step in range(len(self.script.frames) - 1):
            for run, state in list(self.moves(best[step][1])) if step in best else ():
                keys = [*best[step][0], *run]
                if state[0] not in best or len(keys) < len(best[state[0]][0]):
                    best[state[0]] = keys, state
        return best.get(len(self.script.frames) - 1, [None])[0]


async def fewest_keys(record):
    table = Table(read_record(record), 0)
    script, mode = Script(table), PlayMode(table, [0])
    mode.live, mode.seat = False, lambda viewer: script
    with TemporaryDirectory() as folder:
        async with running(make_app(Path(folder))) as user:
            user.app.sit(mode)
            await user.settle()
            screen = user.screen
            # Nothing needs drawing, and nothing is waited for.
            screen.redraw = lambda: None
            script.subscribe(screen.playback.inbox.append)
            with user.app._context():
                return Typist(screen, script).fewest()


if __name__ == "__main__":
    print(json.dumps([asyncio.run(fewest_keys(Path(record))) for record in sys.argv[1:]]))
