"""Opens the app on this machine's own terminal."""

from collections.abc import Callable
from typing import Any


def launch(opening: Callable[[Any], object] | None = None, **display: Any) -> None:
    raise NotImplementedError
