"""Draws static/img/cards.svg: one symbol for each card, named as in a move, and one for the back.

Ranks and suits are paths, so no font is involved. The ink is `currentColor`, which cards.css sets
by suit. The sprite has no pattern or clip path: browsers disagree about those in an external <use>.
"""

from pathlib import Path

SPRITE = Path(__file__).resolve().parent.parent / "static" / "img" / "cards.svg"
HALF_TURN = "rotate(180 50 70)"
GOLD, SKIN, PAPER, DARK, WINE = "#e9b23f", "#fbe9c8", "#fffdf7", "#26302c", "#8f2530"

# Centred on the origin, 20 units high.
SUITS = {
    "s": "M0-10C2.5-6 9.5-2.5 9.5 2.7c0 4.6-5.7 6-8.5 2.2C1.2 7.4 2 9 3.7 10"
    "h-7.4C-2 9-1.2 7.4-1 4.9c-2.8 3.8-8.5 2.4-8.5-2.2C-9.5-2.5-2.5-6 0-10Z",
    "h": "M0 10C-2.5 5.5-9.8 1.2-9.8-4.2c0-6.2 8-7.4 9.8-1.2 1.8-6.2 9.8-5 "
    "9.8 1.2C9.8 1.2 2.5 5.5 0 10Z",
    "d": "M0-10.5Q3.6-4.6 8.4 0 3.6 4.6 0 10.5-3.6 4.6-8.4 0-3.6-4.6 0-10.5Z",
    "c": "M-2.6-1.6a4.6 4.6 0 1 1 5.2 0A4.6 4.6 0 1 1 .9 3.6C1 7 2 9 3.7 10h-7.4"
    "C-2 9-1 7-.9 3.6A4.6 4.6 0 1 1-2.6-1.6Z",
}

# Centre lines in a box 20 wide and 28 high.
RANKS = {
    "A": "M0 28 10 0l10 28M3.5 20h13",
    "2": "M1.5 7C1.5 2.5 5 0 10 0s8.5 3 8.5 7.5C18.5 15 3 19 1 28h18",
    "3": "M2 0h16L9 11c6 0 10 3 10 8.5S15 28 10 28c-4 0-7.5-1.5-9-5",
    "4": "M15 28V0L0 20h20",
    "5": "M17.5 0H4L2.5 12.5Q6 10 10 10c5.5 0 9 3.5 9 9s-4 9-9.5 9Q3.5 28 1 23.5",
    "6": "M16 1.5Q13.5 0 11 0C4.5 0 1 6 1 16v3a9 9 0 0 0 18 0 9 8.5 0 0 0-18 0",
    "7": "M1 0h18L7 28",
    "8": "M10 13a7.5 6.5 0 0 1 0-13 7.5 6.5 0 0 1 0 13 9 7.5 0 0 0 0 15 9 7.5 0 0 0 0-15",
    "9": "M4 26.5Q6.5 28 9 28c6.5 0 10-6 10-16V9A9 9 0 0 0 1 9a9 8.5 0 0 0 18 0",
    "T": "M-2 2.5 1 0v28M9 7a6.5 7 0 0 1 13 0v14a6.5 7 0 0 1-13 0Z",
    "J": "M8 0h9v20c0 5-3 8-7.5 8S2 25 2 21",
    "Q": "M0 11a9.5 11 0 0 1 19 0v6a9.5 11 0 0 1-19 0ZM11 19l9 10",
    "K": "M2 0v28M18 0 2 17m6-5.5L19 28",
}


def pairs(*rows: int) -> list[tuple[int, int]]:
    return [(x, y) for y in rows for x in (42, 66)]


def middles(*rows: int) -> list[tuple[int, int]]:
    return [(54, y) for y in rows]


PIPS = {
    "2": middles(34, 106),
    "3": middles(32, 70, 108),
    "4": pairs(32, 108),
    "5": pairs(32, 108) + middles(70),
    "6": pairs(32, 70, 108),
    "7": pairs(32, 70, 108) + middles(51),
    "8": pairs(32, 70, 108) + middles(51, 89),
    "9": pairs(26, 55, 85, 114) + middles(70),
    "T": pairs(26, 55, 85, 114) + middles(40, 100),
}


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, stroke: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{stroke}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


ROBE = shape("M31 70q0-18 19-20h18q19 2 19 20Z", "currentColor")
FACE = (
    shape("M49 27h20v11a10 11 0 0 1-20 0Z", SKIN) + dot(55, 35, 1.3, DARK) + dot(63, 35, 1.3, DARK)
)

# The upper half of each court card.
COURTS = {
    "J": shape("M46 27h26v15q0 4-4 4H50q-4 0-4-4Z", GOLD)
    + ROBE
    + shape("m67 50 8 2-21 18H43Z", GOLD)
    + shape("m50 48 9 2 9-2-2 8-7-4-7 4Z", PAPER)
    + FACE
    + shape("M65 20Q70 7 86 8 82 21 65 20Z", GOLD)
    + shape("M44 29q-2-14 16-13t14 13Z", "currentColor")
    + line("M56 42q3 2 6 0", DARK, 1.2),
    "Q": shape("M46 30q0-7 13-7t13 7q0 12 6 23H40q6-11 6-23Z", DARK)
    + ROBE
    + shape("M46 51h26L59 70Z", GOLD)
    + shape("M52 50l3-4h8l3 4-7 10Z", SKIN)
    + FACE
    + shape("M48 28 45 16l8 5 6-9 6 9 8-5-3 12Z", GOLD)
    + "".join(dot(x, y, 2.3, "currentColor") for x, y in ((45, 14), (59, 10), (73, 14)))
    + shape("M55.5 42h7q-3.5 4.5-7 0Z", "#c4202c"),
    "K": shape("M46 27h26l2 21H44Z", DARK)
    + ROBE
    + shape("m43 52 7-2 9 12 9-12 7 2-10 18H53Z", GOLD)
    + FACE
    + shape("M49 39q6 2 10-1 4 3 10 1 1 12-10 20-11-8-10-20Z", "#d9d2bf")
    + line("M56 44h6", DARK, 1.2)
    + shape("M46 28 43 10l9 8 7-11 7 11 9-8-3 18Z", GOLD)
    + shape("M45.4 24.5h27.2L72 28H46Z", "currentColor"),
}


def pip(suit: str, x: float, y: float, scale: float) -> str:
    turn = " rotate(180)" if y > 70 else ""
    return f'<use href="#{suit}" transform="translate({x} {y}) scale({scale}){turn}"/>'


def both_ways(name: str) -> str:
    return f'<use href="#{name}"/><use href="#{name}" transform="{HALF_TURN}"/>'


def face(rank: str, suit: str) -> str:
    corner = f'<use href="#rank-{rank}"/>{pip(suit, 17, 53, 1.15)}'
    if rank in COURTS:
        centre = both_ways(f"court-{rank}")
    elif rank == "A":
        centre = pip(suit, 54, 70, 2.3)
    else:
        scale = 1.3 if rank in "23" else 0.86
        centre = "".join(pip(suit, x, y, scale) for x, y in PIPS[rank])
    far_corner = f'<g transform="translate(98 138) rotate(180) scale(.72)">{corner}</g>'
    return f'<g fill="currentColor">{corner}{far_corner}{centre}</g>'


def back() -> str:
    lattice = "".join(
        f"M{x} {y - 6}l6 6-6 6-6-6Z" for x in range(20, 81, 12) for y in range(22, 119, 12)
    )
    return (
        f'<rect x="5" y="5" width="90" height="130" rx="5" fill="{WINE}"/>'
        + shape(lattice, "#b03b42")
        + line("M10 10h80v120H10Z", GOLD, 1)
        + shape("m50 44 22 26-22 26-22-26Z", WINE)
        + line("m50 47 19 23-19 23-19-23Z", GOLD, 1.4)
        + f'<g fill="{GOLD}">{pip("s", 50, 69, 0.9)}</g>'
    )


def sprite() -> str:
    parts = [f'<path id="{suit}" d="{path}"/>' for suit, path in SUITS.items()]
    parts += [
        f'<g id="rank-{rank}" transform="translate(7.5 9) scale(.95)">'
        f"{line(path, 'currentColor', 4.8)}</g>"
        for rank, path in RANKS.items()
    ]
    parts += [f'<g id="court-{rank}">{figure}</g>' for rank, figure in COURTS.items()]
    cards = {rank + suit: face(rank, suit) for suit in SUITS for rank in RANKS} | {"back": back()}
    symbols = [
        f'<symbol id="{name}" viewBox="0 0 100 140">{art}</symbol>' for name, art in cards.items()
    ]
    opening = '<svg xmlns="http://www.w3.org/2000/svg"><title>Playing cards</title>'
    return "\n".join([opening, "<defs>", *parts, "</defs>", *symbols, "</svg>", ""])


if __name__ == "__main__":
    SPRITE.write_text(sprite(), encoding="utf-8")
