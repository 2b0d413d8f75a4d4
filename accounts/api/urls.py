from django.urls import path

from accounts.api import auth, me

urlpatterns = [
    path("auth/guest", auth.Guest.as_view()),
    path("auth/register", auth.Register.as_view()),
    path("auth/login", auth.Login.as_view()),
    path("auth/logout", auth.Logout.as_view()),
    path("auth/password/change", auth.ChangePassword.as_view()),
    path("auth/password/reset", auth.RequestReset.as_view()),
    path("auth/password/reset/confirm", auth.ConfirmReset.as_view()),
    path("me", me.Me.as_view()),
    path("me/settings", me.MySettings.as_view()),
    path("me/export", me.MyExport.as_view()),
    path("me/tokens", me.MyTokens.as_view()),
    path("me/tokens/<int:id>", me.MyToken.as_view()),
]
