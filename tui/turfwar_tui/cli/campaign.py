"""`turfwar campaign`."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from turfwar_rules.core.errors import BadRequest
from turfwar_tui.cli import arguments as arg
from turfwar_tui.cli import complain

if TYPE_CHECKING:
    from turfwar_rules.campaign.simulation import Summary
    from turfwar_rules.storage.games import Store
    from turfwar_rules.storage.season_summaries import SavedSeason
    from turfwar_tui.app import TurfwarApp

app = typer.Typer(help="Take the city, one night at a time.", rich_markup_mode=None)

Skirmish = Annotated[str, typer.Argument(metavar="GAME", help="wild or mean.")]
Nights = Annotated[int, typer.Option(metavar="N", help="The length of a season, from 2 to 12.")]


def open_store() -> "Store":
    from turfwar_tui.player.folders import home_folder
    from turfwar_tui.player.profile import Profile

    return Profile.local(home_folder()).store


@app.command()
def new(
    game: Skirmish,
    seats: Annotated[
        str, typer.Option(metavar="LIST", help="Each gang: human, easy, normal, hard or expert.")
    ] = "human,normal,normal,normal",
    gang: arg.Gangs = None,
    nights: Nights = 8,
    seed: arg.Seed = None,
    ascii_only: arg.Ascii = False,
    theme: arg.ThemeName = None,
    no_mouse: arg.NoMouse = False,
) -> None:
    """Start a campaign, and open it."""
    import secrets
    from itertools import zip_longest

    from msgspec import convert

    from turfwar_rules.campaign.founding import Entrant, found
    from turfwar_rules.campaign.season import Season
    from turfwar_rules.campaign.setup import DIFFICULTIES, Kind
    from turfwar_rules.storage import seasons
    from turfwar_rules.storage.games import LOCAL
    from turfwar_tui.cli.launch import launch

    kinds = convert(arg.read_seats(seats, ("human", *DIFFICULTIES)), tuple[Kind, ...])
    if "human" not in kinds:
        raise BadRequest("--seats: none is human. For seasons between bots, see turfwar campaign sim.")
    wish = arg.read_wish(game, gang, None, None)
    if len(wish.gangs) > len(kinds):
        raise BadRequest(f"There are {len(wish.gangs)} gangs for {len(kinds)} seats.")
    entrants = [Entrant(kind, gang=brought) for kind, brought in zip_longest(kinds, wish.gangs)]
    setup = found(game, entrants, secrets.randbits(64) if seed is None else seed, nights, wish.kit)

    def begin(app: "TurfwarApp") -> None:
        """Only once there is a terminal to play it in is it saved."""
        app.open_campaign(seasons.adopt(app.profile.store, Season.open(setup, seed), LOCAL).id)

    launch(begin, ascii_only=ascii_only, theme=theme, no_mouse=no_mouse)


@app.command("list")
def list_(as_json: arg.Json = False) -> None:
    """List your campaigns, the most recently played first."""
    from turfwar_rules.storage.season_summaries import survey_seasons

    with closing(open_store()) as store:
        saved, damaged = survey_seasons(store)
    for error in damaged.values():
        complain(str(error))
    if as_json:
        arg.print_json(saved)
    elif saved:
        print("  ID  Game  Night     Standing")
        for season in saved:
            night = "over" if season.finished else f"{season.night} of {season.nights}"
            print(f"{season.id:>4}  {season.game:<4}  {night:<8}  {_standing(season)}")
    elif not damaged:
        print("You have no campaigns. Start one with: turfwar campaign new wild")


def _standing(season: "SavedSeason") -> str:
    from turfwar_rules.core.text import printable

    order = sorted(range(len(season.gangs)), key=lambda seat: (seat not in season.winners, -season.rep[seat]))
    marks = [" (you)" if kind == "human" else "" for kind in season.kinds]
    return ", ".join(f"{printable(season.gangs[seat])}{marks[seat]} {season.rep[seat]}" for seat in order)


@app.command()
def play(
    number: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="By default, the latest that is under way.")
    ] = None,
    ascii_only: arg.Ascii = False,
    theme: arg.ThemeName = None,
    no_mouse: arg.NoMouse = False,
) -> None:
    """Go on with a campaign."""
    from turfwar_rules.storage import seasons
    from turfwar_rules.storage.games import LOCAL
    from turfwar_tui.cli.launch import launch

    with closing(open_store()) as store:
        chosen = _latest(store) if number is None else number
        # A wrong number or a damaged campaign is reported here, before the screen is taken over.
        seasons.resume(store, chosen, LOCAL)
    launch(lambda app: app.open_campaign(chosen), ascii_only=ascii_only, theme=theme, no_mouse=no_mouse)


def _latest(store: "Store") -> int:
    from turfwar_rules.storage.season_summaries import survey_seasons

    saved, damaged = survey_seasons(store)
    for season in saved:
        if not season.finished:
            return season.id
    if damaged:
        raise next(iter(damaged.values()))
    raise BadRequest("You have no campaign under way. Start one with: turfwar campaign new wild")


@app.command()
def export(
    number: Annotated[int, typer.Argument(metavar="ID", help="As turfwar campaign list shows it.")],
    form: Annotated[str, typer.Option("--format", metavar="FORMAT", help="markdown or html.")] = "markdown",
) -> None:
    """Print a campaign's chronicle, so far or whole."""
    from turfwar_rules.storage import seasons
    from turfwar_rules.storage.games import LOCAL
    from turfwar_tui.campaign.chronicle import FORMATS, chronicle

    if form not in FORMATS:
        raise BadRequest(f'There is no format "{form}". The formats are: {", ".join(FORMATS)}.')
    with closing(open_store()) as store:
        season, _ = seasons.resume(store, number, LOCAL)
    print(chronicle(season.scene, form), end="")


@app.command()
def sim(
    game: Skirmish,
    seats: Annotated[
        str, typer.Option(metavar="LIST", help="Each gang: easy, normal, hard, expert or random.")
    ] = "normal,normal,normal,normal",
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many seasons.")] = 10,
    nights: Nights = 8,
    seed: arg.Seed = None,
    jobs: Annotated[int, typer.Option(min=1, max=60, metavar="N", help="Worker processes.")] = 1,
    as_json: arg.Json = False,
) -> None:
    """Have bots play whole seasons, and report their win rates."""
    import secrets
    import sys

    from msgspec import convert

    from turfwar_rules.campaign.setup import DIFFICULTIES, Level
    from turfwar_rules.campaign.simulation import Series, play_series, season_of

    levels = convert(arg.read_seats(seats, (*DIFFICULTIES, "random")), tuple[Level, ...])
    seed = secrets.randbits(30) if seed is None else seed
    series = Series(game, levels, seed, nights, arg.read_wish(game, None, None, None).kit)
    # Refuse an impossible season before any worker starts.
    season_of(series, 0)
    played = play_series(series, games, jobs)
    with typer.progressbar(
        played, games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        results = list(bar)
    if as_json:
        arg.print_json({"games": games, "seed": seed, "results": results})
    else:
        _print_results(levels, results, seed)


def _print_results(levels: tuple[str, ...], results: "list[Summary]", seed: int) -> None:
    from statistics import mean

    from turfwar_rules.core.game import Outcome
    from turfwar_tui.cli.sim import print_rates

    print_rates(
        levels, [Outcome(each.winners, each.scores, len(each.scores_by_night), "") for each in results]
    )
    print(f"\nSeasons: {len(results)}. Seed: {seed}.", end=" ")
    print(f"Fights a season: {mean(each.fights for each in results):.1f}.", end=" ")
    print(f"Injuries: {mean(each.injuries for each in results):.1f}.", end=" ")
    print(f"Advances: {mean(each.advances for each in results):.1f}.")
