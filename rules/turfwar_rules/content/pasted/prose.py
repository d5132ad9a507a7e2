"""Telling the talk around a list from the list."""

import re

from turfwar_rules.core.text import MAX_NAME, fold

_LITTLE_WORDS = re.compile(
    r"\b(?:i|i'm|i've|i'd|i'll|me|my|you|your|we|our|it|it's|is|are|was|be|this|that|here|here's"
    r"|what|any|should|would|could|think|not|but|if|so|too|for|to|maybe"
    r"|please|got|have|might|will|looks?|list)\b"
)
_SMALL_TALK = re.compile(
    r"(?:thanks|thx|cheers|regards|hi|hey|hello|lol|ok|okay|thoughts|reply|share|edit|gg)\b.{,20}"
)
_STAMP = re.compile(
    r"\b(?:today|yesterday) at \d|\b\d+ ?\w+\.? ago\b|\b\d\d:\d\d\b|\b\d:\d\d ?[ap]m\b"
    r"|\b(?:wrote|said):$|\(edited\)$",
    re.I,
)
_FOOTER = re.compile(
    r"(?:made|created|built|generated|exported|printed|sent|posted|shared|powered) (?:with|by|using|from|via)"
    r"\b|(?:last )?edited\b|(?:app|data) version|page \d+",
    re.I,
)
_TALLIES = re.compile(
    r"\d+ (?:upvotes?|likes?|repl(?:y|ies)|comments?|(?:points?|pts) (?:left|remaining|spare|unspent).*)",
    re.I,
)
_STRUCK = re.compile(r"~~.+~~")
_LINK_OR_DATE = re.compile(r"https?://|\bwww\.|\b\d{1,4}[./-]\d\d?[./-]\d{2,4}\b", re.I)
_LEAD_IN = re.compile(
    r"(?:i'?m |i'?ll |i |we )?(?:am |will )?(?:be )?(?:running|run|taking|take|bringing|bring|fielding|field"
    r"|going with|went with|have|got|thinking(?: of)?):? ",
    re.I,
)


def is_sentence(text: str) -> bool:
    """A name may be a sentence too, so this decides only about words that mean nothing else."""
    folded = fold(text)
    little = len(_LITTLE_WORDS.findall(folded))
    words = len(folded.split())
    ends_as_one = folded.endswith((".", "!", ":"))
    capitalised = all(not word[0].islower() for word in text.split() if len(word) > 3)
    return bool(
        folded.endswith("?")
        or _SMALL_TALK.fullmatch(folded)
        or (little and words > 1 and (ends_as_one or not capitalised))
    )


def could_be_a_name(text: str) -> bool:
    return len(text) <= MAX_NAME and len(text.split()) <= 5 and not is_sentence(text) and not is_aside(text)


def is_chat_stamp(text: str) -> bool:
    """The line on which a chat or a forum says who wrote, and when."""
    return bool(_STAMP.search(text))


def is_aside(text: str) -> bool:
    """What a program adds to a list: a stamp, a credit, a link or a date. Or a line that is struck out."""
    if _TALLIES.fullmatch(text) or _STRUCK.fullmatch(text):
        return True
    return is_chat_stamp(text) or bool(_FOOTER.match(text) or _LINK_OR_DATE.search(text))


def without_lead_in(text: str) -> str:
    """ "I'm running Don and Maggie." is "Don and Maggie"."""
    match = _LEAD_IN.match(text.replace("’", "'"))
    return text[match.end() :].rstrip(".!") if match else text
