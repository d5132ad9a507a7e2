"""`turfwar missions`."""

from turfwar_tui.cli import arguments as arg


def missions(game: arg.GameId, as_json: arg.Json = False) -> None:
    """List a skirmish game's missions, those of your packs included."""
    import shutil
    import textwrap

    from msgspec import to_builtins

    from turfwar_rules.content.library import table_options
    from turfwar_rules.content.streets import skirmish_of
    from turfwar_rules.core.text import tidy
    from turfwar_rules.street.missions.staging import terms

    skirmish_of(game, "missions")
    wish = arg.read_wish(game, None, None, None)
    lengths = {
        mission: int(table_options(wish.game, wish.kit, {"mission": mission.id})["turns"])
        for mission in wish.kit.missions
    }
    if as_json:
        arg.print_json(
            [to_builtins(each) | {"turns": turns, "roles": each.has_roles} for each, turns in lengths.items()]
        )
        return
    width = max(30, min(100, shutil.get_terminal_size().columns))
    for mission, turns in lengths.items():
        print(f"{mission.id}: {tidy(mission.title)} ({terms(mission, turns)})")
        print(
            textwrap.fill(tidy(mission.briefing), width, initial_indent="  ", subsequent_indent="  "),
            end="\n\n",
        )
    print(f"Play one with: turfwar play {wish.game.id} --option mission=ID")
