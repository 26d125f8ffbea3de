from django.contrib.auth.views import LogoutView
from django.urls import path

from games.accounts import pages, settings_pages

app_name = "accounts"
urlpatterns = [
    path("sign-in/", pages.sign_in, name="sign-in"),
    path("sign-in/code/", pages.code, name="code"),
    path("sign-in/link/<token>/", pages.ticket_link, name="ticket"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("first-staff/link/<token>/", pages.first_staff, name="first-staff"),
    path("settings/", settings_pages.profile, name="settings"),
    path("settings/addresses/", settings_pages.address_list, name="addresses"),
    path("settings/addresses/<int:pk>/", settings_pages.change_address, name="address"),
    path("settings/link/<token>/", settings_pages.confirm_address, name="confirm-address"),
]
