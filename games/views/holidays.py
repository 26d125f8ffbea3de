"""The page on which a player books and cancels holidays."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.clocks.holidays import book, call_off, shortfalls, stops_before_the_end
from games.presenting import words
from games.views.forms import CallOffForm, HolidayForm
from splendor_site.core.web.current_user import signed_in
from splendor_site.core.web.error_messages import refusals_as_messages, refusals_into
from splendor_site.core.web.requests import posted


@never_cache
@login_required
def holidays(request: HttpRequest) -> HttpResponse:
    user, now = signed_in(request), timezone.now()
    if (calling_off := CallOffForm(request.POST)).is_valid():
        with refusals_as_messages(request):
            call_off(user, calling_off.cleaned_data["start"])
            messages.success(request, _("That holiday no longer pauses your clocks."))
        return redirect(request.path)
    form = HolidayForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            booked = book(user, **form.cleaned_data)
            early = stops_before_the_end(user, booked)
            messages.success(request, words.holiday(booked, shortfalls(user, booked), early))
            return redirect(request.path)
    ahead = [
        (holiday, [words.shortfall(*each) for each in shortfalls(user, holiday)])
        for holiday in user.holidays
        if holiday.end > now
    ]
    return render(request, "games/holidays.html", {"form": form, "holidays": ahead, "now": now})
