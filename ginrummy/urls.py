from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

urlpatterns = [
    # The admin's own page would take any number of guesses at the current password.
    path("admin/password_change/", RedirectView.as_view(url="/accounts/password/?next=/admin/")),
    path("admin/", admin.site.urls),
    path("accounts/", include("games.accounts.urls")),
    path("", include("games.api.urls")),
    path("", include("games.pages.urls")),
]

handler400 = "ginrummy.error_pages.bad_request"
handler500 = "ginrummy.error_pages.server_error"
