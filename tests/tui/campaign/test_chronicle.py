from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from tests.rules.campaign.seasons import finished, play_until, season
from tests.tui.cli.conftest import turfwar  # noqa: F401 (a fixture)
from turfwar_rules.storage import seasons
from turfwar_tui.campaign.chronicle import chronicle
from turfwar_tui.player.profile import Profile

NAMES = ("<script>x</script>", "1. [a](b) | *c* &amp;", "- # `d` {gang}", "![e](f) <b>")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def page_of(scene, form):
    text = chronicle(scene, form)
    return Page(text if form == "html" else MarkdownIt().enable("table").render(text))


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_names_stay_text(form):
    scene = finished(nights=4).scene
    gangs = tuple(
        replace(gang, name=name, fighters=tuple(replace(each, name=name) for each in gang.fighters))
        for gang, name in zip(scene.gangs, NAMES, strict=True)
    )
    usual, odd = page_of(scene, form), page_of(replace(scene, gangs=gangs), form)
    assert odd.tags == usual.tags
    assert "table" in odd.tags
    assert all(name in odd.text for name in NAMES)


def test_the_command_prints_a_season_so_far_and_refuses_what_it_does_not_have(turfwar, tmp_path):  # noqa: F811
    profile = Profile.local(tmp_path / "home")
    seasons.adopt(profile.store, play_until(season(), 3, "dusk"), profile.owner)
    profile.store.close()
    text = turfwar("campaign export 1").out
    assert "## Night 2" in text
    assert "## Night 3" not in text
    assert turfwar("campaign export 1 --format html").out.startswith("<!doctype html>")
    for line, cause in (("1 --format pdf", 'no format "pdf"'), ("9", "campaign 9")):
        run = turfwar(f"campaign export {line}")
        assert (run.status != 0, run.out) == (True, "")
        assert cause in run.err
