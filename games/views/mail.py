"""The pages for email settings, unsubscribing, and confirming an emailed reply."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.models import Reply, Seat
from games.notifications import mail_settings
from games.replies import reply_tokens
from games.replies.handlers import invitation_replies, seat_replies
from games.rules import MoveError
from games.views.access import player_of
from games.views.forms import MailForm
from splendor_site.accounts.models import User
from splendor_site.accounts.services import people
from splendor_site.core.idempotency.forms import mark_acted
from splendor_site.core.web.current_user import signed_in
from splendor_site.core.web.error_messages import refusals_into
from splendor_site.core.web.requests import linked_or_404, posted
from splendor_site.mail.outbox.models import Recipient


@never_cache
@csrf_exempt  # The link is itself the secret.
def confirm_reply(request: HttpRequest, token: str) -> HttpResponse:
    target = reply_tokens.find([token])
    if not (target and target.confirming):
        raise Http404
    form, done = forms.Form(posted(request)), ""
    if form.is_valid():
        try:
            with refusals_into(form):
                if target.invitation:
                    done = invitation_replies.confirm(target.confirming, target.invitation)
                else:
                    done = seat_replies.confirm(target.confirming)
                mark_acted(request)
        except MoveError as error:  # Someone left in the meantime, and the bank has changed.
            form.add_error(None, str(error))
    elif (
        target.seat
        and target.confirming.pending != Reply.HELD
        and _is_past(target.confirming, target.seat)
    ):
        done = _("That turn is over, so there is nothing to confirm.")
    context = {"form": form, "reply": target.confirming, "done": done}
    return render(request, "games/confirm_reply.html", context)


def _is_past(reply: Reply, seat: Seat) -> bool:
    return seat.game.is_over or (reply.pending != Reply.RESIGN and seat.game.turn > reply.turn)


@never_cache
@csrf_exempt  # RFC 8058: the mail provider posts here, with no cookie.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    recipient = linked_or_404(Recipient, token)
    if request.method == "POST":
        mail_settings.stop(recipient.email)
        mark_acted(request)
        recipient.refresh_from_db()
    context = {"recipient": recipient, "has_account": bool(people.owner_of(recipient.email))}
    return render(request, "games/unsubscribe.html", context)


@never_cache
@login_required
def settings(request: HttpRequest) -> HttpResponse:
    return _choose(request, signed_in(request), "games/mail_settings.html")


@never_cache
@csrf_exempt  # The link is itself the secret.
def less_mail(request: HttpRequest, token: str) -> HttpResponse:
    return _choose(request, player_of(token, "less-mail"), "games/less_mail.html")


def _choose(request: HttpRequest, user: User, template: str) -> HttpResponse:
    initial = {**forms.model_to_dict(user), "turn_mail": mail_settings.turn_mail_of(user)}
    form = MailForm(posted(request), initial=initial)
    if form.is_valid():
        if form.has_changed():
            mail_settings.choose(user, **form.cleaned_data)
        messages.success(request, _("Your settings are saved."))
        return redirect(request.path)
    return render(request, template, {"form": form, "player": user})


@require_POST
@login_required
def resume(request: HttpRequest) -> HttpResponse:
    mail_settings.resume(signed_in(request))
    messages.success(request, _("Your emails are turned on again."))
    return redirect("home")
