from hypothesis import given, settings
from hypothesis import strategies as st

from turfwar_tui.drawing.lines import Span, fit, percent, plain, width_of, wrap

LINES = st.lists(
    st.builds(Span, st.text("ab é漢😀[/]", max_size=25), st.sampled_from(["", "bold"])), max_size=4
)
seeded = settings(derandomize=True, deadline=None, database=None)


@seeded
@given(LINES, st.integers(0, 40), st.sampled_from(["left", "centre", "right"]))
def test_a_fitted_line_is_exactly_as_wide_as_asked(line, width, align):
    assert width_of(fit(line, width, align)) == width


@seeded
@given(LINES, st.integers(6, 40), st.integers(0, 3))
def test_wrapping_fits_the_width_and_loses_only_spaces(line, width, indent):
    rows = wrap(line, width, indent)
    assert all(width_of(row) <= width for row in rows)
    assert "".join(map(plain, rows)).replace(" ", "") == plain(line).replace(" ", "")


def test_a_word_that_changes_style_stays_whole():
    rows = wrap(["It hits ", Span("Dave", "bold"), "."], 12)
    assert list(map(plain, rows)) == ["It hits", "Dave."]


def test_a_chance_is_never_rounded_to_a_certainty():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]
