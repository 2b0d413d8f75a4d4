from django.urls import path

from games.api import catalogue, coaching, contests, dailies, feed, friends, offline, rankings, sessions, sharing

# Django tries these in order, and moves are most of the traffic.
urlpatterns = [
    path("sessions/<uuid:id>/moves", sessions.Moves.as_view()),
    *coaching.urlpatterns,
    *offline.urlpatterns,
    *contests.urlpatterns,
    *friends.urlpatterns,
    *sharing.urlpatterns,
    path("sessions", sessions.Sessions.as_view()),
    path("sessions/<uuid:id>", sessions.OneSession.as_view()),
    path("sessions/<uuid:id>/undo", sessions.Undo.as_view()),
    path("sessions/<uuid:id>/redo", sessions.Redo.as_view()),
    path("sessions/<uuid:id>/abandon", sessions.Abandon.as_view()),
    path("sessions/<uuid:id>/replay", sessions.Replays.as_view()),
    path("games", catalogue.Games.as_view()),
    path("games/<str:game>", catalogue.OneGame.as_view()),
    path("games/<str:game>/deals/<int:number>", catalogue.Deals.as_view()),
    path("games/<str:game>/daily", dailies.Today.as_view()),
    path("games/<str:game>/daily/<str:date>", dailies.ByDate.as_view()),
    path("games/<str:game>/calendar", dailies.Month.as_view()),
    path("games/<str:game>/leaderboards/<str:board>", rankings.Leaderboards.as_view()),
    path("me/stats", rankings.MyStats.as_view()),
    path("service/events", feed.Events.as_view()),
]
