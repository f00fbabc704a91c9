"""The screens that pages must fit, and what does not fit at a table."""

from itertools import combinations, pairwise, product

SIZES = [(320, 568), (360, 640), (390, 844), (640, 360), (844, 390), (768, 1024), (1440, 900)]

# Waits a frame for the cards to follow a resize.
MEASURE = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.checkVisibility({visibilityProperty: true}))
    .map((node) => ({
      ...node.getBoundingClientRect().toJSON(),
      name: node.id || node.className,
      cut: Math.max(node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight),
    }));
  const page = document.documentElement;
  return {
    scrolls: page.scrollWidth > innerWidth || page.scrollHeight > innerHeight,
    buttons: boxes("#board :is(button:not(.piece), a, select, input), #side .button"),
    texts: boxes(".player, #task, #last-turn, #tip-text, #verdict, #watchers"),
    names: boxes(".player-name"),
    facts: boxes(".facts > *"),
    stock: boxes("#stock"),
    bubbles: boxes(".bubble"),
    cards: boxes("#near-hand .piece"),
    theirs: boxes("#far-hand .piece"),
    dialogs: boxes("dialog[open]"),
    sideways: [...document.querySelectorAll("dialog[open]")]
      .some((dialog) => dialog.scrollWidth > dialog.clientWidth),
    answers: boxes("dialog[open] :is(.button, .switch)"),
  };
}"""


def overlap(a, b):
    return (
        min(a["right"], b["right"]) - max(a["x"], b["x"]) > 1
        and min(a["bottom"], b["bottom"]) - max(a["y"], b["y"]) > 1
    )


def misfits(page, holds_cards):
    seen = page.evaluate(MEASURE)
    width, height = page.viewport_size.values()
    fixed, cards = seen["buttons"] + seen["texts"], seen["cards"]
    assert len(seen["buttons"]) >= 4
    assert len(cards) >= (10 if holds_cards else 1)  # at a showdown some may be laid off
    if seen["scrolls"]:
        yield "the page scrolls"
    if seen["sideways"]:
        yield "the dialog scrolls sideways"
    for a, b in [*combinations(fixed, 2), *product(fixed, cards + seen["theirs"])]:
        if overlap(a, b):
            yield f"{a['name']} overlaps {b['name']}"
    for box in fixed + cards + seen["dialogs"]:
        if min(box["x"], box["y"], width - box["right"], height - box["bottom"]) < 0:
            yield f"{box['name']} leaves the screen"
    for box in seen["buttons"] + seen["answers"]:
        if box["height"] < 43.9:
            yield f"{box['name']} is too low"
    for box in fixed + seen["answers"]:
        # A task may end in an ellipsis, as it can hold a long name.
        if box["cut"] > 2 and box["name"] != "task":
            yield f"{box['name']} is cut off"
    for box in seen["facts"]:
        if box["cut"] > 2:
            yield f"the bar's {box['name'] or 'limit'} is cut off"
    if any(box["cut"] > 2 and box["width"] < 52 for box in seen["names"]):
        yield "a name shows too little"
    if holds_cards:
        least, showing = (64, 30) if width >= 360 else (56, 26)
        if min(card["width"] for card in cards) < least:
            yield "the cards are too small"
        if any(a["y"] == b["y"] and b["x"] - a["x"] < showing for a, b in pairwise(cards)):
            yield "a card shows too little"
        if seen["stock"][0]["width"] < least * 0.75:
            yield "the piles are too small"
