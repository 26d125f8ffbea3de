"""Bringing a club's past: its results and its champions."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.web.acts import act
from games.web.once import changes_nothing
from games.web.requests import posted
from games.web.sizes import takes_lists
from games.web.visitors import signed_in
from tournaments import access
from tournaments.models import League
from tournaments.pages.forms.past import USES, ChampionForm, HistoryForm, IdentifyForm
from tournaments.pages.leagues import show
from tournaments.selectors import pasts
from tournaments.services.past import champions, imports
from tournaments.services.people import members

SHOWN, MOST_ASKED, FORMER = 100, 500, 200


@takes_lists
@changes_nothing  # That a second sending would repeat. So reading the file holds no lock.
@login_required
def history(request: HttpRequest, pk: int) -> HttpResponse:
    league = access.league_to_run(user := signed_in(request), pk)
    form = HistoryForm(posted(request), request.FILES or None)
    if not form.is_valid():
        former = league.members.filter(is_from_past=True).order_by("guest_name")[:FORMER]
        context = {"form": form, "imports": pasts.imports(league), "former": former}
        return show(request, "history", league, **context)
    plan = pasts.Plan(league, form.history, form.settled)
    asked = plan.doubtful[:MOST_ASKED]
    if "import" in request.POST:
        if not all(name.is_settled for name in asked):
            messages.error(request, _("Nothing is imported yet. First say who each name is."))
        elif request.POST.get("shown") != form.shown or form.history.doubtful_date:
            messages.warning(request, _("Nothing is imported yet. This is how your choices read."))
        else:
            return _import(request, league, form, user)
    context = {"plan": plan, "asked": asked, "uses": USES.items(), "shown": SHOWN}
    return show(request, "history_preview", league, form=form, **context)


def _import(request: HttpRequest, league: League, form: HistoryForm, user: User) -> HttpResponse:
    plan, source = imports.add(league, form.history, form.settled, by=user)
    if source:
        said = _("Imported: %d games. The ratings now include them.") % len(plan.new)
        messages.success(request, said)
    else:
        messages.warning(request, _("The league has all those games, so nothing was added."))
    return redirect("tournaments:history", league.pk)


@login_required
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    source = access.import_to_run(user := signed_in(request), pk)
    return act(
        request,
        Form,
        partial(imports.undo, source, by=user),
        title=_("Undo this import?"),
        intro=_("Its %d games go, and the ratings are computed without them.")
        % source.games.count(),
        submit=_("Undo it"),
        done=_("The import is undone."),
        back=reverse("tournaments:history", args=[source.league_id]),
    )


@login_required
def identify(request: HttpRequest, pk: int) -> HttpResponse:
    former = access.member_to_run(user := signed_in(request), pk)
    return act(
        request,
        partial(IdentifyForm, former=former),
        partial(members.identify, former, by=user),
        title=_("Who is %s?") % former,
        intro=_("Their past games and titles go to the member whom you choose."),
        done=lambda member: _("%s now has those games and titles.") % member,
        back=reverse("tournaments:history", args=[former.league_id]),
    )


@login_required
def add_champion(request: HttpRequest, pk: int) -> HttpResponse:
    league = access.league_to_run(user := signed_in(request), pk)
    return act(
        request,
        ChampionForm,
        partial(champions.add, league, by=user),
        title=_("Add a past champion"),
        done=_("The champion is added."),
        back=reverse("tournaments:champions", args=[pk]),
    )


@login_required
def remove_champion(request: HttpRequest, pk: int) -> HttpResponse:
    champion = access.champion_to_run(user := signed_in(request), pk)
    return act(
        request,
        Form,
        partial(champions.remove, champion, by=user),
        title=_("Remove %(name)s, %(title)s?") % {"name": champion.member, "title": champion},
        submit=_("Remove"),
        done=_("The title is removed."),
        back=reverse("tournaments:champions", args=[champion.league_id]),
    )
