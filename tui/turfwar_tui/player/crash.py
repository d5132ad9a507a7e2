"""What becomes of an error that nobody expected."""

import time
import traceback
from pathlib import Path


def report_crash(error: BaseException, folder: Path) -> str:
    """Logs the error, and returns what to tell the player.

    The log has no local variables, because they could hold a hand or the seed.
    """
    path = folder / "crash.log"
    apology = "Turfwar hit an unexpected error. Every move that you saw is saved."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{''.join(traceback.format_exception(error))}\n")
    except OSError as failure:
        return f"{apology} It was a {type(error).__name__}; {path} cannot be written ({failure.strerror})."
    return f"{apology} The details are in {path}"
