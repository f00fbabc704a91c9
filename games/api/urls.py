from django.urls import path, re_path

from . import reviews, views

urlpatterns = [
    path("api/v1/guests", views.guests, name="api-guests"),
    path("api/v1/tables", views.new_table),
    path("api/v1/tables/<str:table_id>/join", views.join),
    path("api/v1/tables/<str:table_id>/record", views.record, name="record"),
    path("api/v1/tables/<str:table_id>/review", reviews.review),
    path("api/v1/me/tables", views.my_tables),
    path("api/v1/events", views.new_event),
    path("api/v1/events/<str:event_id>", views.event),
    path("api/v1/events/<str:event_id>/join", views.join_event),
    path("api/v1/events/<str:event_id>/start", views.start_event),
    path("api/v1/events/<str:event_id>/withdraw", views.withdraw),
    path("api/v1/events/<str:event_id>/again", views.run_again),
    path("api/v1/events/<str:event_id>/<str:action>", views.organise),
    path("healthz", views.health, name="health"),
    re_path(r"^api/", views.unknown),
]
