from django.contrib.auth.views import LogoutView
from django.urls import path

from games.accounts import pages

app_name = "accounts"
urlpatterns = [
    path("sign-in/", pages.sign_in, name="sign-in"),
    path("sign-in/code/", pages.code, name="code"),
    path("sign-in/link/<token>/", pages.ticket_link, name="ticket"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("first-staff/link/<token>/", pages.first_staff, name="first-staff"),
]
