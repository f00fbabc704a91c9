"""A review in sentences. They are made here, so that no table has to download them."""

from dataclasses import dataclass, replace

from django.utils.formats import number_format
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import parse_move, pretty
from games.review import Decision, Reason

GRADES = {
    "best": pgettext_lazy("grade", "Best"),
    "good": pgettext_lazy("grade", "Equally good"),
    "small_loss": pgettext_lazy("grade", "Small loss"),
    "mistake": pgettext_lazy("grade", "Mistake"),
}
VISIBLY_BEHIND = 2  # points. Such a move is not called equal, though its loss does not hold.

# By a move's first word: as it was played, as advice, and as one of several options.
MOVES = {
    "pass": (_("Passed"), _("Better: pass."), _("Pass")),
    "stock": (
        _("Drew from the stock"),
        _("Better: draw from the stock."),
        _("Draw from the stock"),
    ),
    "upcard": (_("Took the upcard"), _("Better: take the upcard."), _("Take the upcard")),
    "discard": (_("Discarded %(card)s"), _("Better: discard %(card)s."), _("Discard %(card)s")),
    "knock": (
        _("Knocked, discarding %(card)s"),
        _("Better: knock, discarding %(card)s."),
        _("Knock, discarding %(card)s"),
    ),
    "biggin": (_("Made big gin"), _("Better: go big gin."), _("Big gin")),
}

REASONS = {
    "missed_gin": _("Throwing %(card)s would have been gin."),
    "missed_big_gin": _("All eleven cards were melded: that is big gin."),
    "missed_knock": _(
        "The chance of winning a knock with deadwood of %(number)s was about %(other)s."
    ),
    "undercut_risk": _("The risk of an undercut was about %(number)s."),
    "gin_chances": _("It was worth playing on: gin was one card away (%(cards)s)."),
    "knock_too_soon": _("In points, this knock was worth about %(number)s, playing on %(other)s."),
    "lay_offs": _("These melds let the opponent lay off %(cards)s."),
    "breaks_meld": _("Throwing %(card)s broke the meld %(cards)s."),
    "feeds_pickup": _("The opponent had picked up %(cards)s, so %(card)s was likely to help them."),
    "outs_gone": _("Keeping %(card)s had little point: %(cards)s had already gone."),
    "fewer_gin_outs": _("Throwing %(card)s gave up the chance of gin with %(cards)s."),
    "fewer_outs": _("Throwing %(card)s gave up the chance to meld %(cards)s."),
    "safer_discard": _(
        "%(card)s was safer. Melds that it could give the opponent: %(other)s, not %(number)s."
    ),
    "more_deadwood": _(
        "The move played left deadwood of %(number)s, where %(other)s was possible."
    ),
    "upcard_gin": _("Taking %(card)s would have given gin."),
    "upcard_melds": _("Taking %(card)s would have made the meld %(cards)s."),
    "upcard_lowers": _("Taking %(card)s would have cut the deadwood from %(number)s to %(other)s."),
    "upcard_no_meld": _("%(card)s made no meld, and taking it cost a draw from the stock."),
    "upcard_no_gain": _("%(card)s cut no deadwood, and taking it cost a draw from the stock."),
    "stock_outs": _("The stock offered more: %(cards)s could still come."),
    "last_draw": _(
        "The last draw lets the hand end with no score. "
        "Taking %(card)s and playing on leaves that draw to the opponent."
    ),
    "wins_less": _(
        "In simulations the move played won %(number)s of hands, the better move %(other)s."
    ),
    "scores_less": _("In simulations the move played scored less than the better move."),
    "match_score": _("At this score, the move played was less likely to win the match."),
    "dangerous": _(
        "%(card)s was a dangerous throw: the opponent had picked up %(cards)s. "
        "It fits their hand about %(number)s of the time."
    ),
    # What speaks for a move.
    "take_for_gin": _("%(card)s gives gin."),
    "take_for_meld": _("%(card)s makes the meld %(cards)s."),
    "take_to_knock": _("With %(card)s the deadwood drops to %(number)s, low enough to knock."),
    "take_near_gin": _("With %(card)s, gin is one card away: %(cards)s."),
    "take_to_build": _("%(card)s opens new chances: %(cards)s would then meld."),
    "take_to_lower": _("%(card)s cuts the deadwood from %(number)s to %(other)s."),
    "leave_no_meld": _("%(card)s makes no meld, and taking it would cost a fresh card."),
    "leave_no_gain": _("%(card)s melds only by breaking up other cards, so it gains nothing."),
    "is_big_gin": _("All eleven cards meld: that is big gin."),
    "is_gin": _("That is gin: it earns the bonus, and cannot be undercut."),
    "knock_now": _("A knock with %(number)s wins about %(other)s of the time here."),
    "wait_undercut": _("A knock here is undercut about %(number)s of the time."),
    "wait_for_gin": _("Gin is one card away: %(cards)s."),
    "wait_for_more": _("A knock now is worth only about %(number)s, and the hand can do better."),
    "throw_for_gin": _("Without %(card)s, gin is one card away: %(cards)s."),
    "throw_safer": _("%(card)s is safer than %(instead)s, as the opponent picked up %(cards)s."),
    "throw_hopeless": _("%(card)s waits in vain: %(cards)s cannot come any more."),
    "throw_highest": _("%(card)s is the highest card that is doing nothing."),
    "throw_not_higher": _(
        "%(card)s is doing nothing. %(instead)s is higher, but could still meld with %(cards)s."
    ),
    "throw_dead": _("The opponent cannot meld %(card)s, so it is a safe throw."),
    "throw_safest": _("This late, safety comes first, and no loose card is safer than %(card)s."),
    "throw_idle": _("%(card)s is not close to any meld."),
    "throw_keeps": _("Throwing %(card)s keeps the chance to meld %(cards)s."),
    "throw_least": _("Throwing %(card)s leaves the least deadwood: %(number)s."),
    "plays_out_best": _("No one fact decides it, but this does best in simulated play."),
}
PERCENTAGES = {
    "missed_knock": ("other",),
    "undercut_risk": ("number",),
    "wins_less": ("number", "other"),
    "dangerous": ("number",),
    "knock_now": ("other",),
    "wait_undercut": ("number",),
}
SURE_KNOCK = _("A knock with %(number)s is all but sure to win here.")  # for "about 100%"
# Elsewhere the cards of a reason are alternatives.
MELDS = ("breaks_meld", "upcard_melds", "take_for_meld")
ALL_OF = ("feeds_pickup", "outs_gone", "dangerous", "throw_safer", "throw_hopeless")


@dataclass(frozen=True, slots=True)
class Note:
    """What the replay says of a decision. The fields from `cost` on are for a loss only."""

    hand: int
    step: int  # the replay's, just after the move
    grade: str
    title: str
    played: str
    danger: str = ""
    cost: str = ""
    better: str = ""
    better_move: str = ""
    reason: str = ""


def note_on(decision: Decision) -> Note:
    place = decision.hand, decision.index + 1
    is_said = decision.reason and decision.reason.code == "feeds_pickup"
    danger = "" if is_said else reason_in_words(decision.danger)
    said = decision.grade, _title(decision), _played(decision.move), danger
    if not decision.better:
        return Note(*place, *said)
    advice = _advice(decision.better, decision.move)
    reason = fault_in_words(decision.move, decision.reason)
    return Note(*place, *said, cost_in_words(decision.cost), advice, decision.better, reason)


def visibly_ahead(decision: Decision) -> str | None:
    """The move that looks better than one whose loss does not hold."""
    points = {option.move: option.points for option in decision.options}
    if decision.grade != "good" or not points:
        return None
    best = max(points, key=points.__getitem__)
    return best if points[best] - points[decision.move] >= VISIBLY_BEHIND else None


def _title(decision: Decision) -> str:
    if visibly_ahead(decision):
        return pgettext("grade", "No clear loss")
    return str(GRADES[decision.grade])


def cost_in_words(cost: float) -> str:
    return gettext("−%(points)s pts") % {"points": number_format(cost, 1)}


def reason_in_words(reason: Reason | None) -> str:
    if reason is None:
        return ""
    values = {"number": str(reason.number), "other": str(reason.other)}
    if reason.code in ("knock_now", "missed_knock") and reason.other == 100:
        return SURE_KNOCK % values
    for name in PERCENTAGES.get(reason.code, ()):
        values[name] += "%"
    cards = {"card": _faces(reason.card or ""), "instead": _faces(reason.instead or "")}
    return REASONS[reason.code] % (values | cards | {"cards": _listed(reason)})


def fault_in_words(move: str, reason: Reason | None) -> str:
    """It may follow the better move, so it names the card thrown, which the reason may not have."""
    return reason_in_words(reason and replace(reason, card=reason.card or parse_move(move).card))


def _listed(reason: Reason) -> str:
    faces = list(map(pretty, reason.cards))
    if reason.code in MELDS or len(faces) < 2:
        return " ".join(faces)
    both = _("%(some)s and %(last)s") if reason.code in ALL_OF else _("%(some)s or %(last)s")
    return both % {"some": ", ".join(faces[:-1]), "last": faces[-1]}


def option_in_words(move: str) -> str:
    kind, card, melds = _parts(move)
    return (_("Knock with %(melds)s") if melds else MOVES[kind][2]) % {"card": card, "melds": melds}


def _played(move: str) -> str:
    kind, card, _melds = _parts(move)
    return MOVES[kind][0] % {"card": card}


def _advice(better: str, played: str) -> str:
    kind, card, melds = _parts(better)
    sentence = _("Better: knock with %(melds)s.") if melds else MOVES[kind][1]
    if kind == "discard" and played.startswith("knock"):
        sentence = _("Don’t knock yet: discard %(card)s and play on.")
    return sentence % {"card": card, "melds": melds}


def _parts(move: str) -> tuple[str, str, str]:
    head, _colon, melds = move.partition(":")
    kind, _space, card = head.partition(" ")
    return kind, _faces(card), ", ".join(map(_faces, melds.split("/")))


def _faces(cards: str) -> str:
    """As on their corners, which no language inflects."""
    return " ".join(map(pretty, cards.split()))
