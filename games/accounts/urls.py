from django.contrib.auth import views
from django.urls import path

app_name = "accounts"
urlpatterns = [
    path("", views.LoginView.as_view(), name="account"),
    path("sign-in/", views.LoginView.as_view(), name="sign_in"),
    path("sign-up/", views.LoginView.as_view(), name="sign_up"),
    path("sign-out/", views.LogoutView.as_view(), name="sign_out"),
    path("device/", views.LoginView.as_view(), name="device"),
]
