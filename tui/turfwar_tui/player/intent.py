"""What a player means by a key that is not quite one of the screen's, or else why it does nothing."""

from collections.abc import Sequence

from turfwar_tui.player.keymap import ACTIONS, Control, Keymap, key_name

_NUMPAD = {"8": ("up",), "2": ("down",), "4": ("left",), "6": ("right",)}
_DIAGONALS = {"7": ("up", "left"), "9": ("up", "right"), "1": ("down", "left"), "3": ("down", "right")}
_BATTLEFIELD = "game.street"


def controls_meant(key: str, keymap: Keymap, controls: Sequence[Control]) -> list[Control]:
    """The controls to run, in order. A capital stands for its small letter, and a digit for its arrow."""
    if control := keymap.find(key, controls):
        return [control]
    if _action_here(key, keymap, controls):
        return []
    if control := keymap.find(key.lower(), controls):
        return [control]
    steps = _NUMPAD | _DIAGONALS if _applies(_BATTLEFIELD, controls) else _NUMPAD
    if key not in steps or any(_action_here(digit, keymap, controls) for digit in steps):
        return []
    first = {control.action: control for control in reversed(controls)}
    return [first[action] for action in steps[key] if action in first]


def why_nothing(key: str, keymap: Keymap, controls: Sequence[Control]) -> str:
    name = key_name(key)
    if key.isalpha() and not key.isascii():
        return f"{name} is not a key here. Switch to a Latin layout."
    if key.isupper() and keymap.find(key.lower(), controls):
        return f"{name} does nothing now. Is Caps Lock on?"
    action = _action_here(key, keymap, controls) or _action_here(key.lower(), keymap, controls)
    if action and ACTIONS[action].scope:
        return f"{name} ({ACTIONS[action].title.lower()}) does nothing now."
    return f"{name} does nothing {'now' if action else 'here'}."


def _action_here(key: str, keymap: Keymap, controls: Sequence[Control]) -> str | None:
    """What the key stands for on this screen, even at a moment when that cannot be done."""
    bound = (action for action, keys in keymap.keys.items() if key in keys)
    return next((action for action in bound if _applies(ACTIONS[action].scope, controls)), None)


def _applies(scope: str, controls: Sequence[Control]) -> bool:
    return any(ACTIONS[control.action].scope.startswith(scope) for control in controls)
