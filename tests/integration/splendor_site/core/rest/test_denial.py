"""What nobody declared is refused."""

import inspect
import re

import pytest
from django.urls import get_resolver, path
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.response import Response

from splendor_site.accounts.models import User
from splendor_site.core.rest import scopes
from splendor_site.core.rest.endpoints import Routes, endpoint
from splendor_site.core.rest.policies import Declared
from splendor_site.core.rest.scopes import Scope
from splendor_site.urls import urlpatterns as site
from tests.support.leagues import API, Contest, body
from tests.support.rest import problem


class Named(serializers.Serializer):
    name = serializers.CharField()


class People(Routes):
    def forgotten(self, request):
        return Response("secret")

    @endpoint(Named, many=True)
    def paged(self, request):
        return User.objects.all()

    @endpoint(Named, many=True)
    def whole(self, request):
        return list(User.objects.all())


@api_view(["GET", "POST"])
def plain(request):
    return Response("secret")


urlpatterns = [
    path("api/plain/", plain),
    path("api/forgotten/", People.as_view({"get": "forgotten", "post": "forgotten"})),
    path("api/paged/", People.as_view({"get": "paged"})),
    path("api/whole/", People.as_view({"get": "whole"})),
    *site,
]


def views(patterns):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from views(each.url_patterns)
        elif hasattr(each.callback, "cls"):
            yield each.callback


def handlers():
    for view in views(get_resolver().url_patterns):
        yield from (getattr(view.cls, name) for name in view.actions.values())


@pytest.mark.urls(__name__)
@pytest.mark.parametrize("route", ["/api/plain/", "/api/forgotten/"])
def test_a_route_that_was_not_declared_is_refused_to_everyone(api, staff, route):
    assert problem(api().get(route)) == (401, "unauthenticated")
    assert problem(api(staff).get(route)) == (403, "forbidden")
    assert problem(api(staff).post(route)) == (403, "forbidden")


@pytest.mark.urls(__name__)
@pytest.mark.parametrize("route", ["/api/paged/", "/api/whole/"])
def test_a_token_for_one_league_gets_nothing_of_an_undeclared_model(api, ada, route):
    league = Contest(api, ada).league
    assert body(api(ada).get(route))["results"] == [{"name": "Ada"}]
    assert body(api(ada, league=league).get(route))["results"] == []


def test_every_route_of_the_site_is_declared_and_keeps_the_default_permission():
    found = list(views(get_resolver().url_patterns))
    assert {tuple(view.cls.permission_classes) for view in found} == {(Declared,)}
    assert [each for each in handlers() if not hasattr(each, "described")] == []


def test_every_paged_list_that_a_token_for_one_league_may_read_says_how_it_is_narrowed():
    models = {
        name
        for each in handlers()
        if not each.leagueless and each.described["extensions"]["x-scope"] != Scope.ACCOUNT
        for name in re.findall(r"-> QuerySet\[(\w+)", inspect.getsource(each))
    }
    assert len(models) > 10
    assert models - {model.__name__ for model in scopes.LEAGUE_OF} == set()


def test_a_token_for_one_league_reads_that_leagues_lists_as_any_other_token_does(api, staff):
    contest = Contest(api, staff)
    contest.admit("Operator", "Ben")
    contest.start()
    game = (table := contest.challenge("Ben", "Operator"))["game"]
    body(api(staff).post(f"{API}/games/{game}/talk/", {"text": "Hello"}), 201)
    contest.resign(table, "Ben")
    contest.standings()
    league, season = f"leagues/{contest.league}", f"tournaments/{contest.id}"
    body(api(staff).post(f"{API}/{league}/announcements/", {"subject": "Hi", "text": "Hello"}), 201)
    for route in [
        *["cards", "nobles", f"games/{game}/moves", f"games/{game}/talk"],
        *(f"{league}/{name}" for name in ("organizers", "roster", "audit", "announcements")),
        *(f"{season}/{name}" for name in ("entries", "tables", "standings")),
    ]:
        whole = body(api(staff).get(f"{API}/{route}/"))["results"]
        assert whole, route
        assert body(api(staff, league=contest.league).get(f"{API}/{route}/"))["results"] == whole
    for model, lookup in scopes.LEAGUE_OF.items():
        assert not model.objects.filter(**{lookup: 0}).exists()
