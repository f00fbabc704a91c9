"""The users' admin page. Staff may deactivate players; the keys to an account need a superuser."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.refusals import Refusal

from . import services
from .admin_actions import CheckedSelection
from .forms import NameField
from .models import Token, User
from .searching import users_named

PERMISSION_FIELDS = ("is_staff", "is_superuser", "groups", "user_permissions")


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


class AdminSignInForm(AdminAuthenticationForm):
    """A host often plays as a guest before making an admin, and keeps those matches here too."""

    def clean(self) -> dict[str, Any]:
        fields = super().clean()
        if self.request and self.user_cache and (guest := services.guest_of(self.request)):
            services.merge_guest(guest, self.get_user())
        return fields


class AddUserForm(auth_forms.AdminUserCreationForm):  # type: ignore[type-arg]
    username = NameField(label=_("Name"))


class TokenInline(admin.TabularInline):  # type: ignore[type-arg]
    """Tokens can be revoked here, but never read or made."""

    model = Token
    fields = readonly_fields = ("label", "created_at")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_superuser(request)


@admin.register(User)
class UserAdmin(CheckedSelection, auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = forms.ModelForm  # Django's own shows a part of the password's hash
    add_form = AddUserForm
    list_display = ("name", "is_guest", "email", "is_active", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_active", "is_staff", "is_superuser")
    search_fields = ("email",)  # and the name: see get_search_results
    ordering = ("-pk",)
    actions = ("deactivate",)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in {f"{name}__exact" for name in self.list_filter}

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        by_email, _duplicates = super().get_search_results(request, queryset, search_term)
        return by_email | (queryset & users_named(search_term)), False

    @admin.action(description=_("Deactivate"), permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        assert isinstance(request.user, User)
        for user in users:
            try:
                with transaction.atomic():  # one each, as ending matches takes the ledger's lock
                    if services.deactivate(user, by=request.user):
                        what = _("Deactivated: %(name)s.") % {"name": user}
                        self.log_change(request, user, what)
                        messages.success(request, what)
            except Refusal as refusal:
                messages.error(request, refusal.message)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        dates = (_("Dates"), {"fields": ("date_joined", "last_login")})
        if obj.is_guest:
            return [(None, {"fields": ("name", "is_guest", "is_active")}), dates]
        password = ("password_link",) if _is_superuser(request) else ()
        return [
            (None, {"fields": ("username", "email", *password, "is_active", "takes_challenges")}),
            (_("Permissions"), {"fields": PERMISSION_FIELDS}),
            dates,
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        fixed = ("is_guest", "password_link", "date_joined", "last_login")
        return fixed if _is_superuser(request) else (*fixed, "email", *PERMISSION_FIELDS)

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        return [TokenInline] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name in {"username", "name"}:
            return NameField(label=_("Name"))
        return super().formfield_for_dbfield(db_field, request, **options)

    @admin.display(description=_("Password"))
    def password_link(self, user: User) -> str:
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Set a new password"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and (obj.is_staff or obj.is_superuser):
            return _is_superuser(request)
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # a player's matches are their opponents' records too: deactivate instead

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        user = self.get_object(request, id)
        if not _is_superuser(request) or (user and user.is_guest):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)


class GroupAdmin(CheckedSelection, auth_admin.GroupAdmin):
    """Editing a group changes its members' permissions, so that too needs a superuser."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return _is_superuser(request)

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return _is_superuser(request)


admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin)
admin.site.login_form = AdminSignInForm
