"""The club's own page: its name, logo and welcome, who may come in, and its backups."""

from copy import copy
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import yesno
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.accounts.addresses import is_local, shared_origin
from games.accounts.models import User
from games.accounts.names import tidy_name, validate_name
from games.models import Club, Logo
from games.models.club import MAX_CLUB_NAME_LENGTH
from games.refusals import Refusal
from games.services.club import backups, logos, membership
from games.services.club import settings as club_settings

from .status import send_test_mail

PAGE = "admin:games_club_changelist"


class WelcomeField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    class Meta:
        model = Club
        fields = ("name", "welcome", "members_only", "backup_hours", "backups_kept")
        field_classes = {"welcome": WelcomeField}
        widgets = {
            "name": forms.TextInput({"class": "vTextField", "dir": "auto"}),
            "welcome": forms.Textarea({"class": "vLargeTextField", "rows": 5, "dir": "auto"}),
        }
        help_texts = {
            "name": _("Shown in the header, in titles, in link previews and in mail."),
            "welcome": _("Shown on the home page, as plain text."),
            "members_only": _(
                "Everyone who has an account or is a guest now is a member. Anyone else will need"
                " the club’s link, which appears here once you have saved."
            ),
            "backups_kept": _("The oldest is removed once a new one is safely made."),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        advice = _("A PNG, JPEG, WebP or GIF image of up to %(most)s KB.")
        self.fields["logo"].help_text = advice % {"most": settings.LOGO_KB}
        for name in self.Meta.fields:  # A form left open must not undo what others have set since.
            self.fields[name].show_hidden_initial = True

    def clean_name(self) -> str:
        if name := tidy_name(self.cleaned_data["name"]):
            validate_name(name, MAX_CLUB_NAME_LENGTH)
        return name

    def clean_logo(self) -> Logo | None:
        file = self.cleaned_data["logo"]
        try:
            return logos.logo_from(file) if file else None
        except Refusal as refusal:
            raise ValidationError(str(refusal.message), refusal.code) from None

    def store(self) -> None:
        given = self.cleaned_data
        if changed := {name: given[name] for name in self.changed_data if name in self.Meta.fields}:
            club_settings.change(**changed)
        if given["logo"] or given["remove_logo"]:
            club_settings.set_logo(given["logo"])


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """One page. Django's own would hold SQLite's write lock while a logo is decoded."""

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [path("", guarded(self.page), name="games_club_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def page(self, request: HttpRequest) -> HttpResponse:
        is_post, may_change = request.method == "POST", self.has_change_permission(request)
        if not (may_change if is_post else self.has_view_permission(request)):
            raise PermissionDenied
        club = club_settings.reread()
        if is_post and "action" in request.POST:
            return self._act(request, club, request.POST["action"])
        given = (request.POST, request.FILES) if is_post else ()
        form = ClubForm(*given, instance=copy(club))  # validating writes into the instance
        if form.is_valid():
            form.store()
            if form.changed_data:
                self.log_change(request, club_settings.current(), _changes_in_words(form))
            messages.success(request, _("The club’s settings are saved."))
            return redirect(PAGE)
        for field in form.fields.values():
            field.disabled = not may_change
        origin = shared_origin(request)
        context = {
            **self.admin_site.each_context(request),
            "title": capfirst(self.opts.verbose_name),
            "club": club,
            "form": form,
            "fieldsets": AdminForm(form, _fieldsets(club), {}),
            "may_change": may_change,
            "link": membership.with_club_key(origin + reverse("join-club")),
            "link_is_local": is_local(origin),
        }
        return TemplateResponse(request, "admin/games/club.html", context)

    def _act(self, request: HttpRequest, club: Club, action: str) -> HttpResponse:
        assert isinstance(request.user, User)
        try:
            match action:
                case "replace_link":
                    membership.replace_key()
                    done = _("The club has a new link. The old one admits nobody.")
                case "back_up":
                    backups.ask()
                    done = _("A backup has been asked for.")
                case "test_mail":
                    send_test_mail(request.user, club)
                    done = _("A test mail has been sent to your address.")
                case _:
                    raise BadRequest("Unknown action")
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            self.log_change(request, club, done)
            messages.success(request, done)
        return redirect(PAGE if action == "replace_link" else "admin:index")


def _fieldsets(club: Club) -> Any:
    removal = ["remove_logo"] if club.logo_version else []
    return [
        (None, {"fields": ["name", "welcome", "logo", *removal]}),
        (_("Who may come in"), {"fields": ["members_only"]}),
        (_("Backups"), {"fields": ["backup_hours", "backups_kept"]}),
    ]


def _changes_in_words(form: ClubForm) -> str:
    labels = {name: str(form.fields[name].label) for name in form.changed_data}
    if "members_only" in labels:
        labels["members_only"] += f" ({yesno(form.cleaned_data['members_only'])})"
    return str(_("Changed: %(fields)s.") % {"fields": ", ".join(labels.values())})
