"""Lettering for the buildings."""

from collections.abc import Iterator

from turfwar_rules.street.generator.canvas import Rect
from turfwar_rules.street.generator.draft import Draft
from turfwar_rules.street.maps import Sign


def signs_for(draft: Draft) -> Iterator[Sign]:
    district, rng = draft.district, draft.rng
    shops = rng.sample(district.shop_signs, len(district.shop_signs))
    blocks = rng.sample(district.block_signs, len(district.block_signs))
    for kind, rect in draft.buildings:
        unused = blocks if kind == "block" else shops
        row, left, width = _board(draft, rect)
        if text := next((text for text in unused if len(text) <= 2 * width - 2), None):
            unused.remove(text)
            cells, indent = divmod((2 * width - len(text)) // 2, 2)
            yield Sign(*draft.on_map((left + cells, row)), " " * indent + text)


def _board(draft: Draft, rect: Rect) -> tuple[int, int, int]:
    """The row, first cell and width of the best stretch to write on: a shop's blank wall, or the middle."""
    canvas, middle = draft.canvas, (rect.top + rect.bottom) // 2
    xs = range(rect.left, rect.right + 1)
    if canvas[rect.left + 1, middle] == "_":
        for row in (rect.top, rect.bottom):
            if all(canvas[x, row] == "#" for x in xs):
                return row, rect.left, rect.width
        return middle, rect.left + 1, rect.width - 2
    roof = [x for x in xs if canvas[x, middle] == "^"] or list(xs)
    return middle, roof[0], len(roof)
