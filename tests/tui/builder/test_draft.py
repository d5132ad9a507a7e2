import pytest
from msgspec.structs import replace

from tests.rules.content.samples import MEAN, WILD
from turfwar_rules.content.gangs.reading import Reading
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest
from turfwar_tui.builder.draft import Draft


def points(library):
    return {kept.name: kept.gang.points for kept in library.saved.gangs()}


def test_every_change_undo_and_redo_is_saved_at_once(tmp_path):
    library = Library(tmp_path)
    draft = Draft(library, MEAN)
    assert points(library) == {}
    draft.edit(replace(MEAN, points=1))
    assert (points(library), draft.report.legal) == ({"Pier Rats": 1}, False)
    draft.undo()
    assert (points(library), draft.report.legal) == ({"Pier Rats": 120}, True)
    draft.redo()
    assert points(library) == {"Pier Rats": 1}


def test_two_editors_of_one_gang_both_keep_their_work(tmp_path):
    library = Library(tmp_path)
    kept = library.saved.add(Reading(MEAN))
    first, second = Draft(library, kept), Draft(Library(tmp_path), kept)
    first.edit(replace(MEAN, points=1))
    second.edit(replace(MEAN, points=2))
    assert 'Yours is saved as "Pier Rats 2"' in second.conflict
    assert points(library) == {"Pier Rats": 1, "Pier Rats 2": 2}
    second.undo()
    assert points(library) == {"Pier Rats": 1, "Pier Rats 2": 120}


def test_a_taken_name_changes_nothing(tmp_path):
    library = Library(tmp_path)
    library.saved.add(Reading(WILD))
    draft = Draft(library, MEAN)
    with pytest.raises(BadRequest, match="already have"):
        draft.edit(replace(MEAN, name=WILD.name))
    assert (draft.gang, draft.past) == (MEAN, [])
