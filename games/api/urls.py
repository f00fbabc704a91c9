from django.urls import path, re_path

from . import views

urlpatterns = [
    path("api/v1/guests", views.guests),
    path("api/v1/tables", views.new_table),
    path("api/v1/tables/<str:table_id>/join", views.join),
    path("api/v1/tables/<str:table_id>/record", views.record, name="record"),
    path("healthz", views.health),
    re_path(r"^api/", views.unknown),
]
