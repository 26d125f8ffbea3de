"""The length of every list and object in a request is checked before its items."""

from unittest import mock

import pytest
from django.urls import get_resolver
from rest_framework import serializers

from splendor_site.core.rest import fields
from splendor_site.core.rest.endpoints import Routes
from tests.support.leagues import API, refusal

COLLECTIONS = (
    serializers.ListField,
    serializers.DictField,
    serializers.JSONField,
    serializers.ListSerializer,
    serializers.MultipleChoiceField,
    serializers.ManyRelatedField,
)


def subclasses(base):
    for each in base.__subclasses__():
        yield each
        yield from subclasses(each)


def collections(field, path):
    if isinstance(field, COLLECTIONS):
        yield path, field
    if isinstance(field, serializers.Serializer):
        for name, inner in field.fields.items():
            if not inner.read_only:
                yield from collections(inner, f"{path}.{name}")
    elif inner := getattr(field, "holds", None) or getattr(field, "child", None):
        yield from collections(inner, f"{path}[]")


def unbounded(found):
    bounded = (fields.List, fields.Dict, fields.JSONText)
    return [path for path, field in found.items() if not isinstance(field, bounded)]


@pytest.fixture
def in_requests():
    assert get_resolver().url_patterns  # This imports every route.
    handlers = (each for view in subclasses(Routes) for each in vars(view).values())
    taken = {each.described["request"] for each in handlers if hasattr(each, "described")}
    classes = {*filter(None, taken), *subclasses(fields.Body)}
    return dict(
        pair for serializer in classes for pair in collections(serializer(), serializer.__name__)
    )


def test_every_collection_in_a_request_is_bounded(in_requests):
    assert {"NewResult.scores", "Seating.tables[]", "Settings.points[]"} <= in_requests.keys()
    assert unbounded(in_requests) == []


def test_an_unbounded_one_is_found_at_any_depth():
    class Inner(serializers.Serializer):
        ids = serializers.ListField(max_length=4)

    outer = fields.List(child=Inner(), max_length=4)
    assert unbounded(dict(collections(outer, "outer"))) == ["outer[].ids"]


def test_no_item_of_a_collection_that_is_too_long_is_read(in_requests):
    for field in in_requests.values():
        keys = dict.fromkeys(map(str, range(field.ceiling + 1)), 0)
        data = list(keys) if isinstance(field, fields.List) else keys
        if isinstance(field, fields.JSONText):
            data = str(keys).replace("'", '"')
        with (
            mock.patch.object(field, "child", None, create=True),
            pytest.raises(serializers.ValidationError, match="at most"),
        ):
            field.run_validation(data)


def test_a_megabyte_of_scores_gets_one_error(ladder):
    table = ladder.challenge("Ben", "Ada")["id"]
    text = '{"scores":[' + ",".join(["{}"] * 340_000) + "]}"
    answer = ladder.client().post(
        f"{API}/tables/{table}/result/", text, content_type="application/json"
    )
    assert refusal(answer) == (400, "invalid")
    assert [error["field"] for error in answer.json()["errors"]] == ["scores"]


def test_only_the_first_faulty_items_are_named(new_ladder):
    answer = new_ladder.post("entries", emails=["nobody"] * 100)
    assert len(answer.json()["errors"]) == fields.MOST_FAULTY_ITEMS
