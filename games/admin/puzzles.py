"""The bots' puzzles that have been shown, and how they fared. Players' mistakes are their own."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Puzzle
from games.services.coach.practice import tally_of

from .base import ReadOnlyAdmin


@admin.register(Puzzle)
class PuzzleAdmin(ReadOnlyAdmin):
    list_display = fields = ("on_site", "theme", "day", "served_at", "solved")
    list_display_links = None
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        return Puzzle.objects.filter(served_at__isnull=False).defer("position", "solution")

    @admin.display(description=_("puzzle"))
    def on_site(self, puzzle: Puzzle) -> str:
        return format_html('<a href="{}">{}</a>', reverse("puzzle", args=[puzzle.pk]), puzzle.pk)

    @admin.display(description=_("right at the first try"))
    def solved(self, puzzle: Puzzle) -> str:
        return "{} / {}".format(*tally_of(puzzle.attempts.all()))
