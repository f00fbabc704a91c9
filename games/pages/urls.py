from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog, set_language

urlpatterns = [
    path("", TemplateView.as_view(template_name="page.html"), name="lobby"),
    path("new/", TemplateView.as_view(template_name="page.html"), name="new-table"),
    path("language/", set_language, name="set_language"),
    # Naming a package keeps the admin site's strings out of every player's download.
    path("catalog.js", JavaScriptCatalog.as_view(packages=["games"]), name="javascript-catalog"),
]
