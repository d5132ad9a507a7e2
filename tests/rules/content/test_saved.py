import pytest
from msgspec.structs import replace

from tests.rules.content.samples import MEAN, V1, WILD, put
from turfwar_rules import catalog
from turfwar_rules.content.gangs.exports import export
from turfwar_rules.content.gangs.reading import Reading
from turfwar_rules.content.gangs.saved import Conflict
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_tui.commands import gangs as gang_desk

MOD = """[[wild.cards]]
name = "{}"
kind = "character"
faction = "skinhead"
cost = 9
move = 9
fight = 9
throw = 9
dodge = 9
wounds = 1
"""


def imported(library, gang, **how):
    return gang_desk.import_gang(library, export(gang, "text", library.cards).encode(), "-", **how)[0]


def test_a_kept_gang_is_offered_beside_the_ready_ones_and_hides_its_namesake(library):
    game = catalog.load("wild")
    own = replace(WILD, name=game.kit().gangs[0].name)
    for gang in (own, MEAN):
        library.saved.add(Reading(gang))
    assert library.gangs(game) == (*game.kit().gangs[1:], own)
    assert library.find_gang(game, own.name.upper()) == own
    assert library.find_gang(game, str(V1 / "gang-wild.txt")) == WILD
    with pytest.raises(FileError, match='this gang is for "mean"'):
        library.find_gang(game, str(V1 / "gang-mean.txt"))


@pytest.mark.parametrize("name", ["../../up", "/etc/x", "C:\\x", "..", "NUL", "東京", ".lock", "x" * 40])
def test_a_name_never_becomes_a_path(tmp_path, name):
    library = Library(tmp_path / "a" / "home")
    kept = [library.saved.add(Reading(replace(WILD, name=name))) for _ in range(2)]
    assert {path.parent for path in tmp_path.rglob("*.toml")} == {library.folder / "gangs"}
    assert {each.name for each in library.saved.gangs()} == {name, f"{name[:38]} 2"}
    assert kept[0].file != "nul.toml"


def test_a_second_editor_cannot_overwrite_or_delete_what_it_has_not_seen(library):
    stale = library.saved.add(Reading(WILD))
    fresh = Library(library.folder).saved.save(stale, replace(WILD, points=200))
    with pytest.raises(Conflict, match="changed somewhere else"):
        library.saved.save(stale, replace(WILD, points=300))
    with pytest.raises(Conflict):
        library.saved.delete(stale)
    assert library.saved.gangs() == [fresh]


def test_renaming_moves_the_file_keeps_its_comments_and_refuses_a_taken_name(library):
    put(library, "gangs/old.toml", (V1 / "gang-wild.toml").read_text(encoding="utf-8"))
    library.saved.add(Reading(MEAN))
    kept = library.saved.save(library.saved.open("old.toml"), replace(WILD, name="New"))
    assert [each.file for each in library.saved.gangs()] == ["new.toml", "pier-rats.toml"]
    assert kept.data.startswith(b"# Tuesday's list.\ngame")
    with pytest.raises(BadRequest, match="already have"):
        library.saved.save(kept, replace(WILD, name="pier rats"))


def test_a_deletion_can_be_undone_even_if_the_name_was_taken_since(library):
    kept = library.saved.add(Reading(WILD))
    library.saved.delete(kept)
    assert not library.saved.gangs()
    assert library.saved.restore(kept) == kept
    assert library.saved.restore(kept).name == f"{WILD.name} 2"


def test_importing_never_overwrites_unless_asked(library):
    assert imported(library, MEAN) == 'Imported "Pier Rats".'
    assert "already have" in imported(library, MEAN)
    assert 'as "Pier Rats 2"' in imported(library, replace(MEAN, points=1))
    assert "Replaced" in imported(library, replace(MEAN, points=2), replace=True)
    assert [kept.gang.points for kept in library.saved.gangs()] == [2, 1]
    assert "ILLEGAL  Pier Rats 2" in gang_desk.list_gangs(library)


def test_the_number_of_gangs_can_be_limited(tmp_path):
    library = Library(tmp_path, max_gangs=1)
    imported(library, MEAN)
    with pytest.raises(BadRequest, match="can keep 1 gang here"):
        imported(library, WILD)
    assert "Replaced" in imported(library, replace(MEAN, points=2), replace=True)


def test_a_broken_file_is_reported_without_its_path_and_the_rest_still_load(library):
    library.saved.add(Reading(MEAN))
    put(library, "gangs/bad.toml", 'name = "x"\npoints = 0')
    assert list(map(str, library.problems())) == ["gangs/bad.toml: points: it must be 1 or more"]
    assert [kept.gang for kept in library.saved.gangs()] == [MEAN]


def test_a_folder_that_cannot_be_written_is_reported_without_its_path(library):
    put(library, "gangs", "a file in the folder's way")
    with pytest.raises(FileError, match=r"^gangs/: it cannot be written"):
        library.saved.add(Reading(MEAN))


def test_a_name_is_never_opened_as_a_file(library):
    with pytest.raises(BadRequest, match="no gang named"):
        gang_desk.named_gang(library, str(V1 / "gang-wild.toml"))


def test_an_old_list_keeps_every_entry_shows_what_changed_and_is_not_rewritten(library):
    put(library, "packs/a.toml", MOD.format("Mods"))
    gang = replace(WILD, cards=(*WILD.cards, "Mods"))
    kept = library.saved.add(Reading(gang))
    put(
        library,
        "packs/a.toml",
        '[wild]\nremove = ["Dave"]\n[[wild.cards]]\nname = "Don"\ncost = 25\nmove = 12\n'
        + MOD.format("Faces"),
    )
    report = gang_desk.named_gang(library, gang.name)
    assert report.gang == gang
    repriced, restatted, removed, renamed = (change.message for change in report.changes)
    assert (repriced, restatted) == ("Don cost 20 points, and now costs 25.", "Don has new stats.")
    assert removed.endswith("has been removed from the cards.")
    assert renamed == "Mods has been renamed Faces."
    assert library.saved.open(kept.file).data == kept.data
    library.saved.save(kept, replace(gang, points=200))
    assert [change.name for change in gang_desk.named_gang(library, gang.name).changes] == ["Dave", "Mods"]


def test_what_was_skipped_in_a_text_file_outlives_its_first_edit(library):
    put(library, "gangs/solo.txt", "Solo\nLeader: Don\nask Sam if this is legal")
    (saved,) = library.saved.gangs()
    assert b"ask Sam if this is legal" in library.saved.save(saved, replace(saved.gang, points=50)).data
