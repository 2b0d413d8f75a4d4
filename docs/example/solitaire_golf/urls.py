from django.urls import path

from solitaire_golf import views

urlpatterns = [
    path("me/achievements", views.MyAchievements.as_view()),
    path("remote-settings", views.RemoteSettings.as_view()),
]
