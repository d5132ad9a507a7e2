"""How maps are generated for Wild in the Streets."""

from turfwar_rules.street.generator.districts import Style
from turfwar_rules.wild.board import check_map
from turfwar_rules.wild.terrain import terrain_of

STYLE = Style(
    game="wild",
    duel=(13, 8),
    radii={3: 11, 4: 12, 5: 13, 6: 14},
    depth=4,
    frontages=(5, 6, 7),
    island=None,
    figures_a_gang=22,
    zones=False,
    substitutes=dict.fromkeys("_^DW", "#") | dict.fromkeys("fl", " "),
    fittings=("stops", "hideouts"),
    sites=("centre", "flanks", "yards", "caches", "stops", "subways", "walls"),
    terrain=terrain_of,
    check_map=check_map,
)
