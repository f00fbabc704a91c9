"""The faces in static/img/avatars.svg. static/js/table/render/plates.js picks them the same way."""

from django.utils.translation import pgettext_lazy

AVATARS = {
    "fox": pgettext_lazy("avatar", "Fox"),
    "owl": pgettext_lazy("avatar", "Owl"),
    "cat": pgettext_lazy("avatar", "Cat"),
    "bear": pgettext_lazy("avatar", "Bear"),
    "frog": pgettext_lazy("avatar", "Frog"),
    "pig": pgettext_lazy("avatar", "Pig"),
    "mouse": pgettext_lazy("avatar", "Mouse"),
    "hare": pgettext_lazy("avatar", "Hare"),
    "panda": pgettext_lazy("avatar", "Panda"),
    "penguin": pgettext_lazy("avatar", "Penguin"),
    "lion": pgettext_lazy("avatar", "Lion"),
    "dog": pgettext_lazy("avatar", "Dog"),
}
TINTS = 5


def drawn_from(name: str) -> tuple[str, int]:
    """A face, and the number of the tint behind it."""
    total = sum(place * ord(letter) for place, letter in enumerate(name, 1))
    return list(AVATARS)[total % len(AVATARS)], total % TINTS
