"""Sets, runs and least deadwood. Plain ints here are sets of cards, laid out as in `Cards`."""

from collections.abc import Iterator

from .cards import Cards

Melds = tuple[Cards, ...]

_SUIT = (1 << 13) - 1
_ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
_KINGS = _ACES << 12


def _suit_tables() -> list[int]:
    """For each holding in one suit, the value of the cards that are in no run."""
    value = [0]
    for rank in range(13):
        value += [total + min(rank + 1, 10) for total in value]
    starts = (held & held >> 1 & held >> 2 for held in range(_SUIT + 1))
    return [value[held & ~(at | at << 1 | at << 2)] for held, at in enumerate(starts)]


_OUTSIDE_RUNS = _suit_tables()


def deadwood(cards: int) -> int:
    """The least deadwood of these cards, none discarded."""
    c, d, h, s = cards & _SUIT, cards >> 13 & _SUIT, cards >> 26 & _SUIT, cards >> 39
    set_ranks = c & d & (h | s) | h & s & (c | d)
    if set_ranks:
        return _with_sets(cards, set_ranks)
    return _OUTSIDE_RUNS[c] + _OUTSIDE_RUNS[d] + _OUTSIDE_RUNS[h] + _OUTSIDE_RUNS[s]


def _with_sets(cards: int, ranks: int) -> int:
    # Once the sets are chosen the suits are independent, so only sets need a search.
    if not ranks:
        return (
            _OUTSIDE_RUNS[cards & _SUIT]
            + _OUTSIDE_RUNS[cards >> 13 & _SUIT]
            + _OUTSIDE_RUNS[cards >> 26 & _SUIT]
            + _OUTSIDE_RUNS[cards >> 39]
        )
    rank = ranks & -ranks
    least = _with_sets(cards, ranks ^ rank)
    for meld in _sets(cards, rank):
        least = min(least, _with_sets(cards ^ meld, ranks ^ rank))
    return least


def _sets(cards: int, rank: int) -> list[int]:
    held = cards & _ACES * rank
    if held.bit_count() == 4:
        return [held, *(held ^ rank << shift for shift in (0, 13, 26, 39))]
    return [held] if held.bit_count() == 3 else []


def possible_melds(cards: int) -> list[int]:
    """Every set and run within these cards. They may overlap."""
    melds = []
    c, d, h, s = cards & _SUIT, cards >> 13 & _SUIT, cards >> 26 & _SUIT, cards >> 39
    ranks = c & d & (h | s) | h & s & (c | d)
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        melds += _sets(cards, rank)
    starts = cards & cards >> 1 & cards >> 2 & ~(_KINGS | _KINGS >> 1)
    while starts:
        start = starts & -starts
        starts ^= start
        run, top = start * 7, start << 2
        melds.append(run)
        while not top & _KINGS and cards & top << 1:
            top <<= 1
            run |= top
            melds.append(run)
    return melds


def is_meld(cards: int) -> bool:
    return cards in possible_melds(cards)


def extensions(meld: int) -> int:
    """The cards that could be added directly to this meld."""
    lowest = meld & -meld
    if meld & lowest << 1:
        return ((meld & ~_ACES) >> 1 | (meld & ~_KINGS) << 1) & ~meld
    return _ACES << (lowest.bit_length() - 1) % 13 & ~meld


def unmelded(cards: int, melds: Melds) -> Cards:
    return Cards(cards - sum(melds))


def arrangements(cards: int) -> list[Melds]:
    """Each way to meld these cards that leaves nothing more to meld, least deadwood first.

    Equals come in a fixed order. Two runs that would join into one are not listed apart.
    """
    found = [
        tuple(Cards(meld) for meld in sorted(melds))
        for melds in _disjoint(possible_melds(cards))
        if _is_complete(cards - sum(melds), melds)
    ]
    return sorted(found, key=lambda melds: (unmelded(cards, melds).value, len(melds), melds))


def _disjoint(melds: list[int]) -> Iterator[tuple[int, ...]]:
    yield ()
    for index, meld in enumerate(melds):
        for others in _disjoint([other for other in melds[index + 1 :] if not other & meld]):
            yield (meld, *others)


def _is_complete(loose: int, melds: tuple[int, ...]) -> bool:
    for meld in melds:
        ends = extensions(meld)
        if ends & loose or any(ends & other and is_meld(meld | other) for other in melds):
            return False
    return not possible_melds(loose)


def best_melds(cards: int) -> Melds:
    return arrangements(cards)[0]
