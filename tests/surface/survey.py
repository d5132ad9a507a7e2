"""Everything that outside programs and players' files can name, as sets of words under subjects.

At a release, `python -m tests.surface.survey > tests/fixtures/vN/surface.json` adds to what is guarded.
"""

import dataclasses
import inspect
import json
import os
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgspec.inspect as types
import typer

from turfwar_rules import api, catalog
from turfwar_rules.content.gangs.exports import FORMATS
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.reference import reference
from turfwar_rules.host.limits import Limits
from turfwar_rules.table.record import Entry, Header
from turfwar_themes.glyphs import GLYPH_SETS
from turfwar_themes.palette import BUILT_IN, PaletteFile, built_in
from turfwar_tui.cli import commands, main
from turfwar_tui.player.keymap import ACTIONS, Keymap
from turfwar_tui.player.settings import Settings

V1 = Path(__file__).parents[1] / "fixtures" / "v1"

ANY_VALUE = "=*"


def survey(parts=()):
    found = {}
    for part in parts or (library, games, command_line, json_output, players_files):
        for subject, words in part():
            found.setdefault(subject, set()).update(words)
    return found


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def arguments(function):
    """Each way to pass each argument, and how many must be passed."""
    parameters = inspect.signature(function).parameters.values()
    for place, parameter in enumerate(parameters):
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{parameter.name}="
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{parameter.name}@{place}"
    yield from takes_as_few_as(sum(each.default is each.empty for each in parameters), len(parameters))


def takes_as_few_as(required, most):
    return (f"takes-{count}" for count in range(required, most + 1))


def library():
    yield "api", (name for name in api.__all__ if hasattr(api, name))
    yield "api.LEVELS", api.LEVELS
    for name in api.__all__:
        value = getattr(api, name, None)
        if inspect.isclass(value):
            yield f"api.{name}", public(value) - public(Exception)
            yield f"api.{name} is", (base.__name__ for base in value.__mro__ if base.__name__ in api.__all__)
        if inspect.isclass(value) or inspect.isfunction(value):
            # A plain exception has no signature.
            with suppress(ValueError):
                yield f"api.{name}()", list(arguments(value))
    yield "api.Refusal", vars(api.Refusal("rule", "message"))
    yield "api.win_rate() result", api.win_rate([api.Outcome((0,), (1, 0), 1, "")], 0)._fields


def shape(subject, kind, stored=False):
    """The fields, tags and fixed values under a type. What is not stored counts its properties too."""
    if isinstance(kind, types.UnionType):
        for member in kind.types:
            yield from shape(subject, member, stored)
    elif isinstance(kind, types.StructType):
        subject = f"{subject}<{kind.tag}>" if kind.tag else subject
        names = {field.encode_name for field in kind.fields}
        yield subject, {f"{kind.tag_field}:"} if kind.tag else ()
        yield subject, names if stored else names | public(kind.cls)
        for field in kind.fields:
            yield from shape(f"{subject}.{field.encode_name}", field.type, stored)
    elif isinstance(kind, types.LiteralType):
        yield subject, (f"={value}" for value in kind.values)
    elif isinstance(kind, types.StrType):
        yield subject, [ANY_VALUE]
    elif isinstance(kind, types.CollectionType):
        yield from shape(subject, kind.item_type, stored)
    elif isinstance(kind, types.TupleType):
        for item in kind.item_types:
            yield from shape(subject, item, stored)
    elif isinstance(kind, types.Metadata):
        yield from shape(subject, kind.type, stored)


def games():
    for entry in catalog.GAMES:
        game = api.load(entry.id)
        yield f"{game.id} seats", map(str, entry.seats)
        for field in dataclasses.fields(game):
            yield game.id, [field.name]
            if inspect.isfunction(value := getattr(game, field.name)):
                yield f"{game.id}.{field.name}()", list(arguments(value))
        step = game.start(api.make_setup(game, 2), api.RandomDice(Random(1)))
        yield f"{game.id} step", public(step)
        yield f"{game.id} standing", public(game.standing(step.state))
        yield f"{game.id} state", public(step.state)
        yield from shape(f"{game.id} view", types.type_info(game.view_type))
        yield from shape(f"{game.id} command", types.type_info(game.command_type), stored=True)
        yield from shape(f"{game.id} event", types.type_info(game.event_type), stored=True)
        yield f"{game.id} rules", (rule.id for rule in reference(game.id))
        for option in game.options:
            yield f"{game.id} option {option.key}", map(str, (*option.choices, f"default={option.default}"))
        for part in ("cards", "gangs", "maps"):
            yield f"{game.id} {part}", (item.name for item in getattr(game.kit(), part))
    yield from shape("record header", types.type_info(Header), stored=True)
    yield from shape("record entry", types.type_info(Entry), stored=True)


def command_line(command=None, words="turfwar"):
    command = command or typer.main.get_command(commands.app)
    flags = [each for each in command.params if each.param_type_name == "option"]
    places = [each for each in command.params if each.param_type_name == "argument"]
    yield words, (flag if each.is_flag else f"{flag}=" for each in flags for flag in each.opts)
    yield words, takes_as_few_as(sum(each.required for each in places), len(places))
    yield words, [f"needs-{sum(each.required for each in flags)}-flags"]
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from command_line(subcommand, f"{words} {name}")


def keys_of(value, path="$"):
    yield f"{path}:{'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from keys_of(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys_of(item, f"{path}[]")


def run(home, *words):
    """The exit status, and the keys of the JSON that is printed."""
    with (
        patch.dict(os.environ, TURFWAR_HOME=str(home)),
        patch.object(sys, "argv", ["turfwar", *map(str, words), "--json"]),
        redirect_stdout(StringIO()) as output,
        redirect_stderr(StringIO()),
    ):
        try:
            main()
        except SystemExit as end:
            yield f"exit-{end.code or 0}"
    yield from keys_of(json.loads(output.getvalue() or "null"))


def json_output():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        header, start, move = (V1 / "record-streetwar.jsonl").read_text().splitlines()[:3]
        files = {
            "illegal.jsonl": "\n".join([header, start, json.dumps(json.loads(move) | {"seat": 9})]),
            "illegal.toml": 'game = "wild"\nname = "A"\nleader = "Don"\n'
            'cards = ["Don", "Don"]\n[seen]\nDon = ""',
            "broken.toml": '[[wild.cards]]\nname = "Don"\ncost = 25\n[[wild.cards]]\nname = "Nobody"',
        }
        for name, text in files.items():
            (home / name).write_text(text)
        lines = [
            *(f"cards {entry.id}" for entry in catalog.GAMES),
            "sim streetwar --seats random,random --games 1 --seed 1",
            "replay --check record-streetwar.jsonl",
            "replay --check illegal.jsonl",
            "odds wild --attack 1 --dodge 1",
            "odds mean --attacker boss --defender wimp",
            "gang list",
            "gang check gang-mean.toml",
            "gang check illegal.toml",
            "pack check broken.toml",
        ]
        for line in lines:
            words = [(home if word in files else V1) / word if "." in word else word for word in line.split()]
            yield f"turfwar {line} --json", list(run(home, *words))


def can_share_a_key(action, other):
    try:
        Keymap({action: "f12", other: "f12"})
    except BadRequest:
        return False
    return True


def players_files():
    yield "gang export formats", FORMATS
    yield "serve limits", Limits.__struct_fields__
    yield "glyph sets", GLYPH_SETS
    yield from shape("settings", types.type_info(Settings), stored=True)
    yield from shape("theme", types.type_info(PaletteFile), stored=True)
    for name in BUILT_IN:
        yield f"theme {name} roles", built_in(name).colours
    yield "key actions", ACTIONS
    # Where an action applies may not grow so far that two of a player's bindings come to clash.
    for action in ACTIONS:
        yield (
            f"key of {action} is free for",
            [each for each in ACTIONS if each < action and can_share_a_key(action, each)],
        )


if __name__ == "__main__":
    named = {subject: sorted(words - {ANY_VALUE}) for subject, words in survey().items()}
    rows = (f"{json.dumps(subject)}: {json.dumps(words)}" for subject, words in named.items() if words)
    print("{\n" + ",\n".join(rows) + "\n}")
