"""The page for API tokens and bot accounts."""

from functools import partial

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import Via
from splendor_site.accounts.forms import BotForm, TokenForm
from splendor_site.accounts.services import api_tokens, bot_accounts
from splendor_site.core.idempotency.forms import mark_acted
from splendor_site.core.web.current_user import signed_in
from splendor_site.core.web.error_messages import refusals_into
from splendor_site.core.web.form_page import act
from splendor_site.core.web.requests import posted
from splendor_site.portal import account_deletion
from tournaments.selectors.leagues import leagues_of


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user, key, is_bot = signed_in(request), None, "bot-name" in request.POST
    leagues = list(leagues_of(user).prefetch_related(None).values_list("pk", "name"))
    form = TokenForm(None if is_bot else posted(request), user, leagues)
    bot_form = BotForm(request.POST if is_bot else None)
    if form.is_valid():
        key = api_tokens.issue(form.cleaned_data.pop("bot") or user, **form.cleaned_data)
        mark_acted(request)
        form = TokenForm(None, user, leagues)
    elif bot_form.is_valid():
        with refusals_into(bot_form):
            bot_accounts.create(user, **bot_form.cleaned_data)
            said = _("The bot %(name)s was created. Now create a token for it.")
            messages.success(request, said % bot_form.cleaned_data)
            return redirect(request.path)
    context = {"form": form, "bot_form": bot_form, "key": key, "tokens": api_tokens.held_by(user)}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(api_tokens.held_by(signed_in(request)), pk=pk)
    api_tokens.revoke(token)
    messages.success(request, _("The token %(name)s was revoked.") % {"name": token})
    return redirect("tokens")


@login_required
def delete_bot(request: HttpRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(signed_in(request).bots, pk=pk)
    service, title = partial(account_deletion.delete, bot, Via.PAGE), _("Delete %s?") % bot
    return act(
        request,
        forms.Form,
        service,
        title=title,
        intro=_("The bot resigns its games and leaves its leagues."),
        submit=_("Delete"),
        done=_("%s is deleted.") % bot,
        back=reverse("tokens"),
    )
