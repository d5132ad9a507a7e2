import pytest


@pytest.mark.parametrize(
    "day", ["tomorrow", "2027-02-30", "20270301", "2027-W09-1", "0000-01-01", "٢٠٢٧-03-01", ""]
)
def test_a_bad_date_is_refused_with_the_form_to_use(turfwar, day):
    run = turfwar("daily --date", day)
    assert (run.status, "YYYY-MM-DD" in run.err) == (2, True)


def test_a_good_date_gets_as_far_as_needing_a_terminal(turfwar):
    assert "needs a terminal" in turfwar("daily --date 2028-02-29").err
