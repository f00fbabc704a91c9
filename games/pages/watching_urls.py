from django.urls import path

from . import onlookers, replays, reviews

urlpatterns = [
    path("t/<str:table_id>/hands/", replays.first_hand, name="replay-match"),
    path("t/<str:table_id>/hands/<int:number>/", replays.show_hand, name="replay"),
    path("t/<str:table_id>/review/", reviews.review, name="review"),
    path("t/<str:table_id>/onlooker/<str:key>/", onlookers.look_on, name="onlooker"),
    path("records/upload/", replays.upload, name="upload-record"),
]
