"""What the OpenAPI document has promised to clients, one fact a line.

`make api` writes the document anew and adds to promises.txt. It never takes a line out.
"""

import json
import re
from pathlib import Path

from tests.bench.scratch import set_up

PROMISES = Path(__file__).with_name("promises.txt")
DOCUMENT = Path(__file__).parents[2] / "docs" / "openapi.json"
BOUNDS = {
    "minimum": 1,
    "minLength": 1,
    "minItems": 1,
    "maximum": -1,
    "maxLength": -1,
    "maxItems": -1,
}


def promises(document):
    schemas, found = document["components"]["schemas"], set()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            found.update(of_route(f"{method} {path.removeprefix('/api/v1')}", operation, schemas))
    return found


def of_route(route, operation, schemas):
    yield f"{route} has scope {operation['x-scope']}"
    yield from [f"{route} is public"] * ({} in operation["security"])
    parameters = operation.get("parameters", [])
    yield from (f"{route} takes {each['name']}" for each in parameters if each["in"] == "query")
    for media in operation.get("requestBody", {}).get("content", {}).values():
        yield from of_shape(f"{route} body", media["schema"], schemas, is_input=True)
    for status, response in operation["responses"].items():
        yield from [f"{route} answers {status}"] * status.startswith("2")
        for media in response.get("content", {}).values():
            place = "problem" if status == "4XX" else f"{route} {status}"
            yield from of_shape(place, media["schema"], schemas, is_input=False)


def of_shape(place, schema, schemas, *, is_input):
    if name := schema.get("$ref", "").rpartition("/")[2]:
        yield f"{place} is {name}"
        schema, place = schemas[name], f"{'in' if is_input else 'out'} {name}"
    facts = [f"is {schema['type']}"] if "type" in schema else []
    if is_input:
        facts += [
            f"takes {v}" for v in schema.get("enum", []) + ["null"] * schema.get("nullable", 0)
        ]
        facts += [f"has {bound} {schema.get(bound)}" for bound in bounds_of(schema)]
        facts += [f"needs only {sorted(schema.get('required', []))}"] * ("properties" in schema)
    elif not schema.get("nullable"):
        facts = [f"{fact}, never null" for fact in facts]
    yield from (f"{place} {fact}" for fact in facts)
    for name, inner in schema.get("properties", {}).items():
        yield from of_shape(f"{place}.{name}", inner, schemas, is_input=is_input)
    for each in schema.get("oneOf", []) if is_input else ():  # So an input may come to take more.
        yield from of_shape(place, each, schemas, is_input=True)
    others = [
        *map(schema.get, ("items", "additionalProperties")),
        *schema.get("oneOf", []),
        *schema.get("allOf", []),
    ]
    for each in filter(lambda other: isinstance(other, dict), others):
        yield from of_shape(f"{place}[]", each, schemas, is_input=is_input)


def bounds_of(schema):
    ending = {"string": "Length", "array": "Items", "integer": "mum", "number": "mum"}.get(
        schema.get("type")
    )
    return [bound for bound in BOUNDS if ending and bound.endswith(ending)]


def broken(promised, document):
    """A bound may be loosened, and a required field made optional."""
    now = promises(document)
    latest = {line.rpartition(" ")[0]: line.rpartition(" ")[2] for line in now}
    needs = dict(line.split(" needs only ") for line in now if " needs only " in line)

    def holds(line):
        if f"{line}, never null" in now:
            return True
        start, _, old = line.rpartition(" ")
        if (bound := start.rpartition(" ")[2]) in BOUNDS and (new := latest.get(start)):
            return new == "None" or (
                old != "None" and BOUNDS[bound] * (float(old) - float(new)) >= 0
            )
        place, _, fields = line.partition(" needs only ")
        return place in needs and set(re.findall(r"\w+", needs[place])) <= set(
            re.findall(r"\w+", fields)
        )

    return sorted(line for line in set(promised) - now if not holds(line))


def main():
    set_up()
    from splendor_site.api.openapi import document  # noqa: PLC0415

    DOCUMENT.write_text(json.dumps(document(), indent=1, default=str) + "\n")
    known = PROMISES.read_text().splitlines() if PROMISES.exists() else []
    PROMISES.write_text(
        "".join(
            f"{line}\n" for line in sorted(promises(json.loads(DOCUMENT.read_text())) | set(known))
        )
    )


if __name__ == "__main__":
    main()
