"""The one way in for a gang, whichever form it comes in."""

import re
from collections.abc import Mapping

from msgspec import Struct

from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.lists import card_names, respelled, verdict_on
from turfwar_rules.content.gangs.text_form import read_text_form
from turfwar_rules.content.gangs.toml_form import comments_in, is_toml, quoted, read_toml
from turfwar_rules.content.parts.cards import Cards, CardsOf
from turfwar_rules.core.game import Problem, Verdict
from turfwar_rules.core.lenient_toml import decode_pasted


class Reading(Struct, frozen=True):
    """A gang, and what else its file holds."""

    gang: AnyGang
    seen: Mapping[str, str] = {}
    """Each card as it was when the list was last edited."""
    places: Mapping[str, int] = {}
    """The line on which each card is first named."""
    comments: tuple[str, ...] = ()

    def verdict(self, cards: Cards) -> Verdict:
        """The table's verdict, with the line of each unknown name."""
        verdict = verdict_on(self.gang, cards)
        return Verdict(verdict.points, tuple(map(self._placed, verdict.problems)))

    def _placed(self, problem: Problem) -> Problem:
        for name, line in self.places.items():
            if f' named "{name}".' in problem.message:
                return Problem(problem.rule, f"line {line}: {problem.message}")
        return problem


def read_gang(data: bytes, source: str, cards_of: CardsOf) -> Reading:
    """Reads TOML or the text form. Unknown card names are kept, for the validator to report."""
    text = decode_pasted(data, source)
    if not is_toml(text):
        gang, places = read_text_form(text, source, cards_of)
        return Reading(respelled(gang, cards_of(gang.game)), places=places)
    gang, seen = read_toml(text, source)
    # Blanks out comments, where a name may be quoted too.
    code = re.sub(r"(?m)^#.*", "", text)
    found = {name: code.find(quoted(name)) for name in card_names(gang)}
    places = {name: code.count("\n", 0, at) + 1 for name, at in found.items() if at >= 0}
    return Reading(respelled(gang, cards_of(gang.game)), seen, places, tuple(comments_in(text)))
