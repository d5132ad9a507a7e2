from turfwar_tui.widgets.tokens import initials, lettering


def test_initials_go_first_to_the_names_that_begin_with_them():
    assert initials(["Dave", "Death Rockers", "Rex", "The Vicar"]) == ["D", "E", "R", "V"]


def test_a_name_with_no_latin_letter_still_gets_one():
    assert initials(["漢字", "", "Ace"]) == ["B", "C", "A"]


def test_the_players_gang_has_capitals_and_no_two_enemies_share_a_letter():
    assert lettering(((0, "Don"), (1, "Dave"), (2, "Duke")), 0) == ("D", "d", "u")
    assert lettering(((0, "Don"), (1, "Dave"), (2, "Duke")), 1) == ("d", "D", "u")
    crowd = lettering(tuple((1 + index % 5, "Punk") for index in range(36)), 0)
    assert len(set(crowd)) == 36
    assert not any(letter.isupper() for letter in crowd)
