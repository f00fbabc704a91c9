from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("games.accounts.urls")),
    path("", include("games.api.urls")),
    path("", include("games.pages.urls")),
]

handler400 = "ginrummy.error_pages.bad_request"
handler500 = "ginrummy.error_pages.server_error"
