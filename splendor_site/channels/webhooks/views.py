"""The pages on which a player or an organizer manages webhooks."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from splendor_site.channels.webhooks import selectors, services
from splendor_site.channels.webhooks.models import Delivery, Webhook
from splendor_site.core.audiences import hint
from splendor_site.core.web.current_user import signed_in
from splendor_site.core.web.error_messages import refusals_as_messages, refusals_into
from splendor_site.core.web.requests import posted
from tournaments import access

LOG_LINES = 10


class WebhookForm(forms.Form):
    url = forms.CharField(label=_("Webhook URL"), max_length=1000, help_text=hint(Webhook, "url"))
    format = forms.ChoiceField(label=_("Format"), choices=Webhook.Format.choices)


@never_cache
@login_required
def webhooks(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    user, form = signed_in(request), WebhookForm(posted(request))
    league = None if pk is None else access.league_to_run(user, pk)
    if form.is_valid():
        with refusals_into(form):
            services.create(user, league=league, **form.cleaned_data)
            messages.success(request, _("Webhook added. Send a test to check it."))
            return redirect(request.path)
    latest = (
        Delivery.objects.exclude(state=Delivery.State.DROPPED)
        .select_related("event")
        .order_by("-pk")
    )
    listed = selectors.webhooks_run_by(user).filter(league=league).order_by("pk")
    context = {
        "form": form,
        "league": league,
        "organizing": True,
        "webhooks": listed.prefetch_related(
            Prefetch("deliveries", latest[:LOG_LINES], to_attr="log")
        ),
    }
    return render(request, "leagues/webhooks.html" if league else "accounts/webhooks.html", context)


@require_POST
@login_required
def change(request: HttpRequest, pk: int) -> HttpResponse:
    webhook = get_object_or_404(selectors.webhooks_run_by(user := signed_in(request)), pk=pk)
    with refusals_as_messages(request):
        if "delete" in request.POST:
            services.delete(webhook, by=user)
            messages.success(request, _("Webhook deleted."))
        else:
            services.test(webhook)
            messages.success(request, _("Test queued. Reload this page to see the result."))
    return (
        redirect("league-webhooks", webhook.league_id)
        if webhook.league_id
        else redirect("webhooks")
    )
