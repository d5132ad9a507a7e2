"""How maps are generated for Mean Streets."""

from turfwar_rules.mean.board import check_map
from turfwar_rules.mean.terrain import terrain_of
from turfwar_rules.street.generator.districts import Style

STYLE = Style(
    game="mean",
    duel=(18, 11),
    radii={3: 15, 4: 15, 5: 19, 6: 19},
    depth=5,
    frontages=(6, 7, 8, 9),
    island=(3, 2),
    figures_a_gang=21,
    zones=True,
    substitutes={"x": "d"},
    fittings=("ladders", "tag-walls"),
    sites=("centre", "flanks", "yards", "interiors", "roofs", "walls"),
    terrain=terrain_of,
    check_map=check_map,
)
