from collections.abc import Iterable

from django import template

from games.engine import Card, pretty

register = template.Library()


@register.inclusion_tag("rules/_fan.html")
def fan(cards: str | Iterable[Card]) -> dict[str, object]:
    """Overlapping cards as one picture. A screen reader says the suits in its own language."""
    faces = cards.split() if isinstance(cards, str) else list(cards)
    return {"cards": faces, "label": ", ".join(map(pretty, faces))}
