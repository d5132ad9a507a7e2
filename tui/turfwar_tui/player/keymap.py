"""Every action that a key can stand for, and the keys that a player has chosen for them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from turfwar_rules.core.errors import BadRequest, suggestion


class Action(NamedTuple):
    keys: tuple[str, ...]
    title: str
    scope: str = ""
    """Where it applies. Two actions may share a key unless the scope of one begins with the other's."""


def _action(keys: str, title: str, scope: str = "") -> Action:
    return Action(tuple(keys.split()), title, scope)


MOMENTS = tuple(f"moment{n}" for n in range(1, 5))
"""The actions that open a debrief's turning points."""
HEADLINES = tuple(f"headline{n}" for n in range(1, 10))
"""The actions that open the replays behind a campaign's morning paper."""

ACTIONS = {
    "up": _action("up k", "Up"),
    "down": _action("down j", "Down"),
    "left": _action("left h", "Left"),
    "right": _action("right l", "Right"),
    "confirm": _action("enter", "Confirm"),
    "next": _action("tab", "Next choice"),
    "previous": _action("shift+tab", "Previous choice"),
    "page_up": _action("pageup", "Page up"),
    "page_down": _action("pagedown", "Page down"),
    "pass": _action("space", "Stay, pass or end"),
    "back": _action("escape", "Back or menu"),
    "quit": _action("q", "Leave"),
    "help": _action("?", "Help"),
    "search": _action("/", "Search"),
    "chat": _action("T", "Talk to the table", "game"),
    "undo": _action("u", "Undo"),
    "hint": _action("i", "Hint", "game"),
    "auto": _action("a", "Do it for me", "game"),
    "log": _action("g", "Whole log", "game"),
    "order": _action("o", "Turn order", "game.street"),
    "sight": _action("v", "Show sight", "game.street"),
    "minimap": _action("m", "Minimap", "game.street"),
    "danger": _action("d", "Show danger", "game.street"),
    "find": _action("f", "Jump to a label", "game.street"),
    "stride_up": _action("shift+up {", "Stride up", "game.street"),
    "stride_down": _action("shift+down }", "Stride down", "game.street"),
    "stride_left": _action("shift+left <", "Stride left", "game.street"),
    "stride_right": _action("shift+right >", "Stride right", "game.street"),
    "next_figure": _action("n", "Next figure", "game.street"),
    "use_event": _action("e", "Use the held event", "game.street.wild"),
    "ask_when": _action("w", "When to offer the event", "game.street.wild"),
    "aim": _action("t", "Aim a throw", "game.street.wild"),
    "hide": _action("s", "Slip into hiding", "game.street.wild"),
    "end_phase": _action("e", "End the phase", "game.street.mean"),
    "extra": _action("+ =", "Add an extra action", "game.street.mean"),
    "no_extra": _action("-", "Keep an action back", "game.street.mean"),
    "throw": _action("t", "Throw", "game.street.mean"),
    "ready": _action("r", "Ready a missile", "game.street.mean"),
    "sway": _action("s", "Inspire or intimidate", "game.street.mean"),
    **{f"card{n}": _action(str(n), f"Pick card {n}", "game.city") for n in range(1, 6)},
    "combo": _action("c", "Show a combo", "game.city"),
    "clear": _action("x", "Clear a full city", "game.city"),
    "mulligan": _action("m", "Change the hand", "game.city"),
    "step_on": _action(".", "Replay: step on", "game"),
    "step_back": _action(",", "Replay: step back", "game"),
    "turn_on": _action("]", "Replay: next turn", "game"),
    "turn_back": _action("[", "Replay: turn back", "game"),
    "coach": _action("c", "Ask the coach", "summary"),
    "coach_game": _action("c", "Ask the coach about a game", "history"),
    "export_record": _action("e", "Export a record", "history"),
    "rematch": _action("r", "Rematch", "summary"),
    "replay": _action("w", "Watch the replay", "summary"),
    **{name: _action(str(n), f"See turning point {n}", "summary") for n, name in enumerate(MOMENTS, 1)},
    "remove": _action("x delete", "Remove", "builder.gang"),
    "rename": _action("r", "Rename the gang", "builder.gang"),
    "test": _action("t", "Test the gang by bots", "builder.gang"),
    "play": _action("p", "Play the gang", "builder.gang"),
    "export": _action("e", "Export the gang", "builder.gang"),
    "duplicate": _action("c", "Copy the gang", "builder.gang.saved"),
    "paste": _action("v", "Paste a list", "builder.gang.saved"),
    "redo": _action("U", "Redo", "builder.gang.editor"),
    "fill": _action("f", "Fill the points left", "builder.gang.editor"),
    "limit": _action("$", "Set the points limit", "builder.gang.editor"),
    "problems": _action("!", "Show every problem", "builder.gang.editor"),
    "leader": _action("L", "Make leader", "builder.gang.editor.wild"),
    "faction": _action("g", "Next faction", "builder.gang.editor.wild"),
    "edit_card": _action("c", "Edit the card", "builder.gang.editor.wild"),
    "new_card": _action("n", "Enter a new card", "builder.gang.editor.wild"),
    "name": _action("n", "Name the figure", "builder.gang.editor.mean"),
    "suggest": _action("s", "Suggest a name", "builder.gang.editor.mean"),
    "rank": _action("a", "Next rank", "builder.gang.editor.mean"),
    "weapon": _action("w", "Next weapon", "builder.gang.editor.mean"),
    "traits": _action("b", "Buy or drop traits", "builder.gang.editor.mean"),
    "copy": _action("c", "Copy the export", "builder.sheet"),
    "save": _action("s", "Save a card or export", "builder.sheet"),
    "campaign": _action("c", "Campaign", "home"),
    "new_campaign": _action("n", "New campaign", "saved_seasons"),
    "abandon": _action("x delete", "Delete a campaign", "saved_seasons"),
    "gang": _action("g", "Campaign: the gang", "season"),
    "city": _action("m", "Campaign: the city", "season"),
    "paper": _action("n", "Campaign: the paper", "season"),
    "inside_man": _action("i", "Take, with an inside man", "season.orders"),
    "raid": _action("r", "Raid", "season.orders"),
    "sit_down": _action("s", "Call a sit-down", "season.orders"),
    "lie_low": _action("w", "Lie low", "season.orders"),
    "doctor": _action("d", "Pay the doctor", "season.gang"),
    "dismiss": _action("x delete", "Dismiss a fighter", "season.gang"),
    "fight": _action("f", "Play a fight", "season.fights"),
    "hand_over": _action("b", "Hand a fight to a bot", "season.fights"),
    "pick_crew": _action("c", "Choose who goes", "season.fights"),
    "refuse": _action("r", "Refuse a sit-down", "season.fights"),
    "watch": _action("w", "Watch a fight", "season.fights"),
    "acting_leader": _action("L", "Name an acting leader", "season.crew"),
    **{name: _action(str(n), f"Replay headline {n}", "season.paper") for n, name in enumerate(HEADLINES, 1)},
    "chronicle": _action("e", "Export the chronicle", "season.end"),
}


QUIT_KEYS = ("ctrl+c", "ctrl+q")
"""They cannot be rebound, so there is always a way out."""

NO_KEY = "(no key)"

_NEEDED_TO_REBIND = ("up", "down", "confirm", "back")
"""Without these a player could not reach the settings, so they never yield their last key."""


class Control(NamedTuple):
    """Something that can be done now. One list of these drives the keys, the key bar and the help."""

    action: str
    label: str
    """What the key bar calls it. With none, it works but is not shown there."""
    run: Callable[[], object]

    def __call__(self) -> None:
        self.run()


class Keymap:
    def __init__(self, rebound: Mapping[str, Sequence[str] | str] | None = None) -> None:
        """Raises BadRequest for an unknown action, or for a key that would mean two things at once.

        A default yields to the player's choice, so a new action never upsets their settings. It may be
        left with no key, and can then be clicked or rebound.
        """
        rebound = rebound or {}
        self.keys = {name: action.keys for name, action in ACTIONS.items()}
        for name, keys in rebound.items():
            if name not in ACTIONS:
                raise BadRequest(f'There is no action "{name}".{suggestion(name, ACTIONS)}')
            self.keys[name] = _checked(name, (keys,) if isinstance(keys, str) else keys)
        for name in rebound:
            for key in self.keys[name]:
                for rival in self._rivals(name, key):
                    left = tuple(other for other in self.keys[rival] if other != key)
                    if rival in rebound or (rival in _NEEDED_TO_REBIND and not left):
                        raise _taken(key, rival)
                    self.keys[rival] = left

    def check_free(self, name: str, key: str) -> None:
        """Raises BadRequest if giving an action this key would take it from another."""
        for rival in self._rivals(name, key):
            raise _taken(key, rival)

    def _rivals(self, name: str, key: str) -> list[str]:
        scope = ACTIONS[name].scope
        return [
            other
            for other, action in ACTIONS.items()
            if other != name
            and key in self.keys[other]
            and (scope.startswith(action.scope) or action.scope.startswith(scope))
        ]

    def label(self, action: str) -> str:
        keys = self.keys[action]
        return key_name(keys[0]) if keys else NO_KEY

    def find(self, key: str, controls: Sequence[Control]) -> Control | None:
        return next((control for control in controls if key in self.keys[control.action]), None)


_NAMED_KEYS = frozenset(
    "up down left right enter tab space escape backspace delete insert home end pageup pagedown".split()  # noqa: SIM905
) | {f"f{number}" for number in range(1, 13)}


def _taken(key: str, action: str) -> BadRequest:
    return BadRequest(f'"{key_name(key)}" is already the key for: {ACTIONS[action].title}.')


def _checked(action: str, keys: Sequence[str]) -> tuple[str, ...]:
    keys = tuple(key if len(key) == 1 else key.strip().casefold() for key in keys)
    if not keys:
        raise BadRequest(f'The action "{action}" needs a key.')
    for key in keys:
        *modifiers, last = [key] if len(key) == 1 else key.split("+")
        known = last in _NAMED_KEYS or (len(last) == 1 and last.isprintable() and not last.isspace())
        if key in QUIT_KEYS:
            raise BadRequest(f'"{key}" always quits.')
        if not known or not set(modifiers) <= {"ctrl", "alt", "shift"}:
            raise BadRequest(f'There is no key "{key}".{suggestion(key, sorted(_NAMED_KEYS))}')
    return keys


def key_name(key: str) -> str:
    return {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "backspace": "bksp"}.get(key, key)
