"""A review in sentences. They are made here, so that no table has to download them."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import pretty
from games.review import Decision, Reason

GRADES = {
    "best": pgettext_lazy("grade", "Best"),
    "good": pgettext_lazy("grade", "Equally good"),
    "small_loss": pgettext_lazy("grade", "Small loss"),
    "mistake": pgettext_lazy("grade", "Mistake"),
}

# By a move's first word: as it was played, and as advice.
MOVES = {
    "pass": (_("Passed"), _("Better: pass.")),
    "stock": (_("Drew from the stock"), _("Better: draw from the stock.")),
    "upcard": (_("Took the upcard"), _("Better: take the upcard.")),
    "discard": (_("Discarded %(card)s"), _("Better: discard %(card)s.")),
    "knock": (_("Knocked, discarding %(card)s"), _("Better: knock, discarding %(card)s.")),
    "biggin": (_("Made big gin"), _("Better: go big gin.")),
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
    "fewer_gin_outs": _("This gave up the chance of gin with %(cards)s."),
    "fewer_outs": _("This gave up the chance to meld %(cards)s."),
    "safer_discard": _(
        "%(card)s was safer. Melds that it could give the opponent: %(other)s, not %(number)s."
    ),
    "more_deadwood": _("This left deadwood of %(number)s, where %(other)s was possible."),
    "upcard_gin": _("Taking %(card)s would have given gin."),
    "upcard_melds": _("Taking %(card)s would have made the meld %(cards)s."),
    "upcard_lowers": _("Taking %(card)s would have cut the deadwood from %(number)s to %(other)s."),
    "upcard_no_meld": _("%(card)s made no meld, and taking it cost a draw from the stock."),
    "upcard_no_gain": _("%(card)s cut no deadwood, and taking it cost a draw from the stock."),
    "stock_outs": _("The stock offered more: %(cards)s could still come."),
    "wins_less": _("In simulated play this won %(number)s of hands, the better move %(other)s."),
    "scores_less": _("In simulated play this scored less than the better move."),
}
PERCENTAGES = {
    "missed_knock": ("other",),
    "undercut_risk": ("number",),
    "wins_less": ("number", "other"),
}


@dataclass(frozen=True, slots=True)
class Note:
    """What the replay says of a decision. The fields from `cost` on are for a loss only."""

    hand: int
    step: int  # the replay's, just after the move
    grade: str
    title: str
    played: str
    cost: str = ""
    better: str = ""
    better_move: str = ""
    reason: str = ""


def note_on(decision: Decision) -> Note:
    place = decision.hand, decision.index + 1
    said = decision.grade, str(GRADES[decision.grade]), _played(decision.move)
    if not decision.better:
        return Note(*place, *said)
    cost = gettext("−%(points)s pts") % {"points": number_format(decision.cost, 1)}
    reason = reason_in_words(decision.reason) if decision.reason else ""
    return Note(*place, *said, cost, _advice(decision.better), decision.better, reason)


def reason_in_words(reason: Reason) -> str:
    values = {"number": str(reason.number), "other": str(reason.other)}
    for name in PERCENTAGES.get(reason.code, ()):
        values[name] += "%"
    cards = {"card": _faces(reason.card or ""), "cards": _faces(" ".join(reason.cards))}
    return REASONS[reason.code] % (values | cards)


def _played(move: str) -> str:
    kind, card, _melds = _parts(move)
    return MOVES[kind][0] % {"card": card}


def _advice(move: str) -> str:
    kind, card, melds = _parts(move)
    sentence = _("Better: knock with %(melds)s.") if melds else MOVES[kind][1]
    return sentence % {"card": card, "melds": melds}


def _parts(move: str) -> tuple[str, str, str]:
    head, _colon, melds = move.partition(":")
    kind, _space, card = head.partition(" ")
    return kind, _faces(card), ", ".join(map(_faces, melds.split("/")))


def _faces(cards: str) -> str:
    """As on their corners, which no language inflects."""
    return " ".join(map(pretty, cards.split()))
