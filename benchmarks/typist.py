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
ADJUSTMENTS = (["-"], ["-", "-"], ["e"], ["w"], ["w", "w"])
"""Fewer extra actions, or the use of a held event."""
REMEMBERED = ("now", "plans", "plan", "turn", "hand", "_picked", "_warned_at")


class Script:
    """Stands in for a seat. It takes the record's next command and no other."""

    def __init__(self, table):
        self.frames, self._seat = table.timeline.frames, table.seat(0)
        self.step, self.strayed, self._seq, self._listener = 0, False, 0, None
        self._update = cache(self._seat.update)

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
        self._strides = None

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

    def strides(self, state):
        """How far each key moves the cursor, found by pressing it in the middle of the map."""
        if self._strides is None:
            middle, self._strides = self.grid.cell(self.grid.width // 2, self.grid.height // 2), {}
            for key in CURSOR_KEYS:
                self.play((state[0], middle, *state[2:]), [key])
                (x, y), (to_x, to_y) = self.grid.xy(middle), self.grid.xy(self.screen.cursor)
                if (to_x, to_y) != (x, y):
                    self._strides[key] = to_x - x, to_y - y
        return self._strides

    def walk(self, state, starts, goal):
        """The fewest keys to a cell, given the keys that reach some others."""
        best = dict(starts)
        queue = deque(sorted(best, key=lambda cell: len(best[cell])))
        while queue:
            cell = queue.popleft()
            x, y = self.grid.xy(cell)
            for key, (dx, dy) in self.strides(state).items():
                there = self.grid.cell(
                    min(max(x + dx, 0), self.grid.width - 1), min(max(y + dy, 0), self.grid.height - 1)
                )
                if there not in best or len(best[there]) > len(best[cell]) + 1:
                    best[there] = [*best[cell], key]
                    queue.append(there)
        return best[goal]

    def jumps(self, state, lead):
        """The keys that go straight to something, where the screen has any."""
        self.play(state, [*lead, "f"])
        finder, self.screen.finder = getattr(self.screen, "finder", None), None
        labels = list(finder.cells) if finder else []
        return [*([label] for label in labels if label.isupper()), *(["f", label] for label in labels)]

    def taking_up(self, state):
        """The fewest keys that put the record's next figure in hand."""
        wanted = getattr(self.script.ahead()[0], "figure", None)
        jumps = self.jumps(state, []) if wanted is not None else []
        for keys in sorted([*(["n"] * count for count in range(6)), *jumps], key=len):
            self.play(state, keys)
            if wanted is not None and getattr(self.screen.actor, "id", None) == wanted:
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

    def attempts(self, state):
        """Every run of keys that might make the next move, but for its last key, and that key."""
        self.play(state, [])
        ahead, figures = self.script.ahead(), self.screen.view.scene.figures
        lead = self.taking_up(state)
        yield from ((lead, last) for last in ("space", "e", "r"))
        yield from ((["n"] * count, "enter") for count in range(3))
        if self.script.asked() == "events":
            yield from (([], digit) for digit in "123456789")
        starts = {}
        for keys, cell, plan in sorted(self.offers(state, lead), key=lambda offer: len(offer[0])):
            if plan and plan.commands and plan.commands[0] in ahead:
                yield keys, "enter"
            starts.setdefault(cell, keys)
        self.play(state, lead)
        in_hand = self.screen.actor
        for jump in self.jumps(state, lead):
            keys = [*lead, *jump]
            self.play(state, keys)
            if self.screen.actor == in_hand:
                starts[self.screen.cursor] = min(starts.get(self.screen.cursor, keys), keys, key=len)
        for command in ahead if self.script.asked() != "events" else ():
            for field, value in asdict(command).items():
                cell = figures[value].cell if field in ("target", "figure") and value is not None else value
                if field in ("cell", "place", "target", "figure") and cell is not None and cell >= 0:
                    yield self.walk(state, starts, cell), "enter"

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
            for adjustment in ([], *ADJUSTMENTS):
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
