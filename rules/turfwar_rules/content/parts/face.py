"""What is printed on a card, for every place that shows one."""

from typing import NamedTuple


class TraitFace(NamedTuple):
    name: str
    text: str
    bought: bool = False
    """Whether the list chose it, as opposed to its coming with a card."""

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


class Face(NamedTuple):
    name: str
    kind: str
    cost: int | None
    """None for a card that is not known."""
    stats: tuple[tuple[str, str], ...] = ()
    rules: str = ""
    flavour: str = ""
    wounds: tuple[int, ...] = ()
    """What each of its figures can take."""
    role: str = ""
    """In a list: "leader", "ally" or "free"."""
    gist: str = ""
    """What a line of a list says beside the name, where the name alone tells nothing."""
    traits: tuple[TraitFace, ...] = ()

    @property
    def price(self) -> str:
        return "?" if self.cost is None else "free" if self.role == "free" else str(self.cost)
