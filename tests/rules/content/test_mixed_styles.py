"""Random gangs, written as people write them. Each reads back the same, or a notice says what was guessed."""

from collections import Counter
from itertools import groupby
from random import Random

import pytest

from tests.rules.content.samples import CARDS, price, read
from turfwar_rules.content.gangs.fill import fill
from turfwar_rules.content.gangs.lists import verdict_on
from turfwar_rules.content.parts.names import gang_name
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_rules.mean.gang import cost
from turfwar_rules.wild.gang import Gang as WildGang

LISTS = 100

BULLETS = ("", "", "- ", "* ", "• ", "> ", "[*]")
EMPHASES = ("{}", "{}", "**{}**", "[b]{}[/b]", "<i>{}</i>")
COSTS = ("", "", " ({})", " [{} pts]", " - {} points", " @ {}")
COUNTS = ("{n}x {}", "{n} x {}", "{} x{n}", "{n} {}", "{} ({n})", "{} (x{n})")
LEADERS = ("Leader: {}", "{} (leader)", "{} - Leader", "{} ★")
FIGURES = (
    "{name}: {rank}, {weapon}{traits}",
    "{name} ({rank}, {weapon}{traits})",
    "{name} - {rank} - {weapon}{traits}",
    "{rank}: {name}, {weapon}{traits}",
    "{name} the {rank} with {weapon}{traits}",
    "{name} - {rank}\n    • 1x {weapon}{traits}",
)
TITLES = (
    "{name}",
    "# {name}",
    "[b]{name}[/b]",
    "{name} ({cost} points)",
    "++ {name} [{cost}pts] ++",
    "Gang: {name}",
)
TOTALS = ("", "Total: {}", "{}/100 points", "**Total {} pts**")
OPENINGS = ("ann — Today at 20:02", "here's my list for tonight:", "bob wrote:")
CLOSINGS = ("what do you think?", "Made with Roster Thing 4", "I might drop the boss, or Don.")


def sheet(rng, rows):
    """Columns in any order under a header, or as they are with none."""
    columns = list(rows[0])
    delimiter = rng.choice(["\t", ",", ";", " | "])
    header = rng.random() < 0.7
    if header:
        rng.shuffle(columns)
    table = [columns] * header + [[str(row[column]) for column in columns] for row in rows]
    return [delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in row) for row in table]


def wild_lines(rng, gang):
    runs = [(name, len(list(run))) for name, run in groupby(gang.cards + gang.events)]
    if rng.random() < 0.3:
        marked = {gang.leader: f"{gang.leader} (leader)"}
        return sheet(
            rng, [{"Card": marked.get(name, name), "Qty": n, "Points": n * price(name)} for name, n in runs]
        )
    bullet, lines = rng.choice(BULLETS), []
    for name, n in runs:
        words = rng.choice(EMPHASES).format(rng.choice([name, name, name.lower(), name.upper()]))
        words = rng.choice(LEADERS).format(words) if name == gang.leader else words
        words = rng.choice(COUNTS).format(words, n=n) if n > 1 else words
        lines.append(bullet + words + rng.choice(COSTS).format(n * price(name)))
    return lines


def mean_lines(rng, gang):
    rows = [
        {
            "Name": each.name,
            "Rank": each.rank.title(),
            "Weapon": each.weapon.title(),
            "Traits": " + ".join(each.traits),
            "Points": cost(each, CARDS("mean")),
        }
        for each in gang.figures
    ]
    if rng.random() < 0.3:
        return sheet(rng, rows)
    bullet, lines = rng.choice(BULLETS), []
    for each, row in zip(gang.figures, rows, strict=True):
        name, traits = rng.choice(EMPHASES).format(each.name), "".join(f", {trait}" for trait in each.traits)
        rank, weapon = rng.choice([(each.rank, each.weapon), (row["Rank"], row["Weapon"])])
        first, *more = (
            rng.choice(FIGURES).format(name=name, rank=rank, weapon=weapon, traits=traits).split("\n")
        )
        lines += [bullet + first + rng.choice(COSTS).format(row["Points"]), *more]
    return lines


@pytest.mark.parametrize(
    ("kind", "write"), [(WildGang, wild_lines), (MeanGang, mean_lines)], ids=["wild", "mean"]
)
def test_a_gang_in_mixed_styles_reads_back_or_carries_a_notice(kind, write):
    outcomes = Counter()
    for seed in range(LISTS):
        rng = Random(seed)
        empty = kind(name=gang_name((), rng))
        gang = fill(empty, CARDS(empty.game), rng)
        spent = verdict_on(gang, CARDS(gang.game)).points
        opening, closing = (rng.choice([[], [rng.choice(talk)]]) for talk in (OPENINGS, CLOSINGS))
        title = rng.choice(TITLES).format(name=gang.name, cost=spent)
        lines = [*opening, title, *write(rng, gang), rng.choice(TOTALS).format(spent), *closing]
        text = rng.choice(["\n", "\r\n"]).join(lines)
        reading = read(text)
        talk = {lines.index(line) + 1 for line in opening + closing}
        noticed = {notice.line for notice in reading.notices}
        assert talk <= noticed, text
        assert reading.gang == gang or noticed - talk, text
        assert reading.gang != gang or not any("but the cost" in each.message for each in reading.notices), (
            text
        )
        outcomes[reading.gang == gang] += 1
    # A notice on everything would be no reader at all.
    assert outcomes[True] >= 0.97 * LISTS


@pytest.mark.parametrize("row", [" | Fists | Bolt | Wimp", "| | Fists | Bolt | Wimp |"])
def test_an_empty_first_cell_shifts_no_column_in_a_table_without_outer_bars(row):
    (figure,) = read(f"Dukes\nMean Streets\nTraits | Weapon | Name | Rank\n{row}").gang.figures
    assert (figure.name, figure.rank, figure.weapon, figure.traits) == ("Bolt", "wimp", "fists", ())
