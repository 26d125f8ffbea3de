import io
import json

import pytest
from django.core.management import call_command
from jsonschema import Draft4Validator

from tests.support.openapi import DOCUMENT


@pytest.fixture
def document():
    return json.loads(DOCUMENT.read_text())


@pytest.mark.full
def test_it_is_generated_without_warnings_and_is_the_committed_one(client, document):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())
    assert client.get("/api/v1/schema/").json() == document, "Run `make api`."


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
