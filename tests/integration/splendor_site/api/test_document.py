import io
import json

import pytest
from django.core.management import call_command
from jsonschema import Draft4Validator

from tests.support.promises import DOCUMENT, PROMISES, broken


@pytest.fixture
def document():
    return json.loads(DOCUMENT.read_text())


def test_it_is_generated_without_warnings_and_is_the_committed_one(client, document):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())
    assert client.get("/api/v1/schema/").json() == document, "Run `make api`."


def test_it_keeps_every_promise_made_so_far(document):
    assert broken(PROMISES.read_text().splitlines(), document) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda paths, shapes: paths.pop("/api/v1/me/turns/"),
        lambda paths, shapes: shapes["Game"]["properties"].pop("bank"),
        lambda paths, shapes: shapes["Game"]["properties"]["turn"].update(nullable=True),
        lambda paths, shapes: shapes["NewGame"]["required"].append("turn_seconds"),
        lambda paths, shapes: shapes["NewGame"]["properties"]["turn_seconds"].update(maximum=9),
    ],
)
def test_a_change_that_would_break_a_client_is_noticed(document, change):
    change(document["paths"], document["components"]["schemas"])
    assert broken(PROMISES.read_text().splitlines(), document)


def test_an_upload_is_described_as_a_file(document):
    shapes = document["components"]["schemas"]
    formats = {
        name: shape["properties"]["file"]["format"]
        for name, shape in shapes.items()
        if "file" in shape.get("properties", {})
    }
    assert formats == {"HistoryFile": "binary", "RosterFile": "binary"}


def test_its_examples_fit_their_schemas(document):
    examples = {
        n: s["example"] for n, s in document["components"]["schemas"].items() if "example" in s
    }
    assert {"Game", "NewMove", "Standing", "Problem"} <= examples.keys()
    for name, example in examples.items():
        validator = Draft4Validator({**document, "$ref": f"#/components/schemas/{name}"})
        faults = [
            e
            for e in validator.iter_errors(example)
            if not (e.instance is None and e.schema.get("nullable"))
        ]
        assert [fault.message for fault in faults if fault.instance is not None] == []
