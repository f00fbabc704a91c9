from django.urls import path

from .pages import base, devices, my_account, password_reset, signing_in

app_name = "accounts"
urlpatterns = [
    path("", my_account.MyAccount.as_view(), name="account"),
    path("name/", my_account.RenameGuest.as_view(), name="rename"),
    path("avatar/", my_account.ChooseAvatar.as_view(), name="avatar"),
    path("password/", my_account.ChangePassword.as_view(), name="change_password"),
    path("email/", my_account.ChangeEmail.as_view(), name="change_email"),
    path("sign-in/", signing_in.SignIn.as_view(), name="sign_in"),
    path("sign-up/", signing_in.SignUp.as_view(), name="sign_up"),
    path("sign-out/", signing_in.SignOut.as_view(), name="sign_out"),
    path("device/", devices.ShowDeviceLink.as_view(), name="device"),
    path("code/", devices.EnterCode.as_view(), name="enter_code"),
    path("continue/<code>/", devices.FollowDeviceLink.as_view(), name="continue"),
    path("reset/", password_reset.AskForReset.as_view(), name="reset"),
    path(
        "reset/sent/",
        base.Page.as_view(template_name="accounts/reset_sent.html"),
        name="reset_sent",
    ),
    path(
        "reset/<uidb64>/<token>/", password_reset.ChoosePassword.as_view(), name="choose_password"
    ),
]
