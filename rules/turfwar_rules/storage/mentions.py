"""Finding a nickname in a sentence that the host wrote."""

import re


def _whole(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")


def mentions(text: str, name: str) -> bool:
    return _whole(name).search(text) is not None


def renamed(text: str, old: str, new: str) -> str:
    return _whole(old).sub(lambda found: new, text)
