"""Where one figure ends and the next begins, when several share a line."""

from collections.abc import Iterator, Sequence

from turfwar_rules.content.mean.words import Words
from turfwar_rules.content.pasted.pieces import COUNTS, Amount, Piece, Unit, values


def clauses(pieces: Sequence[Piece], words: Words) -> Iterator[list[Piece]]:
    """Cuts before each further figure, which shows by a second rank, or by a second weapon with an owner."""
    current: list[Piece] = []
    pieces = _weapons_dealt(pieces, words)
    for index, piece in enumerate(pieces):
        is_last = not any(later.words for later in pieces[index + 1 :])
        same_figure = is_last and _ends_a_figure_named_as_a_rank(current, piece, words)
        at = None if same_figure else _next_figure_starts(current, piece, words)
        if at is not None:
            yield current[:at]
            current = current[at:]
        current.append(piece)
    yield current


def _ends_a_figure_named_as_a_rank(current: Sequence[Piece], piece: Piece, words: Words) -> bool:
    """As in "Boss Hogg: blade, punk"."""
    if not current or not words.is_lone_rank(piece) or values(piece.amounts, *COUNTS):
        return False
    name = current[0]
    return bool(words.rank_in(name)) and not words.is_lone_rank(name) and not words.weapon_in(name)


def _weapons_dealt(pieces: Sequence[Piece], words: Words) -> Sequence[Piece]:
    """In "3 Punks: club, club, blade", each weapon is one figure's."""
    weapons = [at for at, piece in enumerate(pieces) if words.is_lone_weapon(piece) and not piece.amounts]
    counts = [count for piece in pieces for count in values(piece.amounts, *COUNTS)]
    if len(weapons) < 2 or counts != [len(weapons)]:
        return pieces
    one = (Amount(Unit.COPIES, 1),)
    return [piece._replace(amounts=one) if at in weapons else piece for at, piece in enumerate(pieces)]


def _next_figure_starts(current: Sequence[Piece], piece: Piece, words: Words) -> int | None:
    rank, weapon = words.rank_in(piece), words.weapon_in(piece)
    ranked = [at for at, each in enumerate(current) if words.rank_in(each)]
    armed = [at for at, each in enumerate(current) if words.weapon_in(each) and at >= max(ranked, default=0)]
    if piece.field or not (ranked if rank else weapon and armed):
        return None
    if rank and not armed:
        # "Punk Pete, punk, club" and "Boss (boss, chain)" are one figure each.
        last = current[ranked[-1]]
        named = not words.is_lone_rank(last) or not piece.listed
        follows_name = named and not last.bracketed and last is current[-1]
        if follows_name and words.is_lone_rank(piece) and not piece.amounts:
            return None
    if not rank and not piece.amounts:
        # In "Punks: Minnow, Blade, Tar, clubs", Blade is a name.
        earlier = current[armed[0]]
        if words.is_lone_weapon(earlier) and earlier.words.istitle() and piece.words.islower():
            return None
    # What follows the last figure's weapon may be the next one's name, as Tar is in "chain, Tar, punk".
    done = armed[0] if armed else ranked[-1]
    starts = [
        at
        for at, each in enumerate(current)
        if at > done
        and (each.listed or each.opener in (")", "]"))
        and (each.words or values(each.amounts, *COUNTS))
    ]
    lone = words.is_lone_rank(piece) or words.is_lone_weapon(piece)
    if piece.listed:
        starts = [at for at in starts if lone and not piece.amounts and not words.is_trait(current[at].words)]
    if starts:
        found = rank or weapon
        return starts[0] if found and found.plural else starts[-1]
    return len(current) if rank or piece.amounts or (piece.listed and not lone) else None
