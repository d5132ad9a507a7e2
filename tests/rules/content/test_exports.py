from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from tests.rules.content.samples import CARDS, MEAN, WILD
from turfwar_rules.content.gangs.exports import FORMATS, export
from turfwar_rules.content.gangs.lists import faces_of, verdict_on
from turfwar_rules.mean.gang import Member


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def page(gang, form):
    text = export(gang, form, CARDS)
    return Page(text if form == "html" else MarkdownIt("gfm-like").render(text))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("gang", [WILD, MEAN], ids=["wild", "mean"])
def test_only_an_illegal_gang_is_marked(gang, form):
    assert "ILLEGAL" not in export(gang, form, CARDS)
    marked = export(replace(gang, points=1), form, CARDS)
    assert "ILLEGAL" in marked
    assert "of 1 points: drop" in marked


@pytest.mark.parametrize("form", ["html", "markdown"])
@pytest.mark.parametrize(
    "name", ["</title><script>x</script>", "[a](http://b.c) *d* `e` | f", "&amp; \\ _g_ ~~h~~ www.i.com #"]
)
def test_names_stay_text(name, form):
    def gang(name):
        return replace(MEAN, name=name, figures=(Member(name, "boss", "club"), Member(name, name, "club")))

    odd = page(gang(name), form)
    assert odd.tags == page(gang("Plain"), form).tags
    assert odd.texts.count(name) >= 3


def test_the_sheet_has_a_card_for_each_entry():
    assert page(WILD, "html").tags.count("article") == 7


def test_the_faces_add_up_to_the_gangs_cost():
    gang = replace(WILD, events=("Cheap Shot",) * 7)
    faces = faces_of(gang, CARDS("wild"))
    assert [face.role for face in faces] == ["", "leader", "", "", "ally", *["free"] * 5, "", ""]
    assert sum(face.cost for face in faces) == verdict_on(gang, CARDS("wild")).points
