import pytest
from msgspec.structs import replace

from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.files import write_atomically
from turfwar_tui.commands.gangs import import_gang, named_gang
from turfwar_tui.player.merging import plan_merge
from turfwar_tui.player.settings import Settings, load_settings, save_settings


@pytest.fixture
def gone(tmp_path):
    return tmp_path / "gone"


@pytest.fixture
def kept(tmp_path):
    return tmp_path / "kept"


def merge(gone, kept, max_gangs=50):
    plan = plan_merge(gone, kept, max_gangs)
    plan.write()
    return plan.notes


def keep_gang(folder, name, points=100):
    import_gang(
        Library(folder), f"{name}\nWild in the Streets, {points} points\nLeader: Don\n".encode(), "it"
    )


def test_every_gang_is_kept_and_only_a_true_twin_is_dropped(gone, kept):
    for name, points in (("Rats", 100), ("Twins", 100), ("猫", 100)):
        keep_gang(kept, name, points)
    for name, points in (("rats", 150), ("Rats 2", 200), ("Twins", 100), ("犬", 100)):
        keep_gang(gone, name, points)
    assert merge(gone, kept) == ['Both had a gang "rats", so one is now "rats 3".']
    gangs, problems = Library(kept).saved.scan()
    assert problems == []
    assert {saved.name: saved.gang.points for saved in gangs} == {
        **dict.fromkeys(("Rats", "Twins", "猫", "犬"), 100),
        "rats 3": 150,
        "Rats 2": 200,
    }


def test_too_many_gangs_refuse_the_link_rather_than_lose_one(gone, kept):
    keep_gang(kept, "A")
    keep_gang(gone, "B")
    assert len(plan_merge(gone, kept, 1).files) == 1
    keep_gang(gone, "C")
    with pytest.raises(BadRequest, match="have 3 gangs, and the limit is 2"):
        plan_merge(gone, kept, 1)


def test_own_cards_of_both_can_still_be_edited(gone, kept):
    card = Library().cards("wild")[0]
    for folder, name, extra in ((kept, "Brute", 1), (gone, "Brute", 2), (gone, "Imp", 0), (kept, "Ox", 0)):
        Library(folder).packs.put_card("wild", replace(card, name=name, cost=card.cost + extra))
    import_gang(Library(gone), b"Ogres\nWild in the Streets, 100 points\nLeader: Don\nBrute\n", "it")
    (note,) = merge(gone, kept)
    library = Library(kept)
    assert '"Brute 2"' in note
    assert library.packs.own_card_names("wild") == {"brute", "brute 2", "imp", "ox"}
    extras = {each.name: each.cost - card.cost for each in library.cards("wild")}
    assert (extras["Brute"], extras["Brute 2"], library.problems()) == (1, 2, [])
    ogres = named_gang(library, "Ogres")
    assert ("Brute 2" in ogres.gang.cards, ogres.changes) == (True, [])


def test_each_setting_that_either_chose_is_kept(gone, kept):
    save_settings(kept, Settings(pace="fast"))
    save_settings(gone, Settings(pace="slow", bell=False, keys={"undo": "z"}))
    merge(gone, kept)
    assert load_settings(kept) == Settings(pace="fast", bell=False, keys={"undo": "z"})


@pytest.mark.parametrize("file", ["settings.toml", "gangs/a.toml", "packs/my-cards.toml", "themes/a.toml"])
def test_a_file_that_cannot_be_understood_is_kept_beside_its_namesake(gone, kept, file):
    write_atomically(gone / file, b"= theirs")
    write_atomically(kept / file, b"= ours")
    for _ in range(2):
        merge(gone, kept)
        assert sorted(path.read_bytes() for path in kept.rglob("*.toml")) == [b"= ours", b"= theirs"]
