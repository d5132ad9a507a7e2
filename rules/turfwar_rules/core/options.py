"""Table options, such as `turns=8`: what a game offers and how typed values are read."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from turfwar_rules.core.errors import BadRequest, suggestion

OptionValue = bool | int | str

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


class Option(Struct, frozen=True):
    """One option. `choices` are what a menu offers; a number may be anything within `bounds`."""

    key: str
    label: str
    default: OptionValue
    choices: tuple[OptionValue, ...] = (False, True)
    bounds: tuple[int, int] | None = None
    help: str = ""

    def read(self, given: OptionValue) -> OptionValue:
        text = str(given).strip().casefold()
        if isinstance(self.default, bool):
            if text in _TRUTH:
                return _TRUTH[text]
            expected = "true or false"
        elif self.bounds:
            low, high = self.bounds
            if text.isdecimal() and len(text) < 10 and low <= int(text) <= high:
                return int(text)
            expected = f"a whole number from {low} to {high}"
        else:
            for choice in self.choices:
                if text == str(choice).casefold():
                    return choice
            expected = "one of " + ", ".join(map(str, self.choices))
        raise BadRequest(f'The option {self.key} must be {expected}, not "{given}".')


def read_options(offered: Sequence[Option], given: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
    """Every offered option's value: the given one, checked, or else its default."""
    by_key = {option.key: option for option in offered}
    values = {option.key: option.default for option in offered}
    for key, value in given.items():
        option = by_key.get(key.strip().casefold())
        if option is None:
            known = ", ".join(by_key)
            raise BadRequest(f'There is no option "{key}". This game has: {known}.{suggestion(key, by_key)}')
        values[option.key] = option.read(value)
    return values
