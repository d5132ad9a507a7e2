"""Writes docs/rules/ from the text of the in-game reference: `uv run scripts/rules_pages.py [GAME...]`."""

import sys
from pathlib import Path

from turfwar_rules import catalog
from turfwar_rules.core.reference import reference

FOLDER = Path(__file__).parent.parent / "docs" / "rules"

PREAMBLE = """\
# {title}: the rules as played

<!-- Written by scripts/rules_pages.py from rules/turfwar_rules/{id}/data/rules.toml. Edit that file. -->

The game is by {author}. This summary is unofficial and in our own words. A rule is **printed** if the \
rulebook says it, a **reading** if the rulebook can be taken in several ways, and **house** if it is our own.
"""

CAMPAIGN = """\
# The campaign: its rules

<!-- Written by scripts/rules_pages.py from rules/turfwar_rules/campaign/data/rules.toml. Edit that file. -->

Every rule here is a **house** rule, our own. [The campaign](../campaign.md) describes its screens.
"""


def page(game: str) -> str:
    parts = [CAMPAIGN if game == "campaign" else PREAMBLE.format(**catalog.listing(game)._asdict())]
    for rule in reference(game):
        clauses = "".join(f"- **{clause.label}** {clause.text}\n" for clause in rule.clauses)
        parts.append(f"## {rule.title}\n\n{clauses}")
    return "\n".join(parts)


if __name__ == "__main__":
    for game in sys.argv[1:] or [*(entry.id for entry in catalog.GAMES), "campaign"]:
        (FOLDER / f"{game}.md").write_text(page(game), encoding="utf-8")
