"""What each type of event has in its `data`, for the OpenAPI document."""

from typing import Any

Schema = dict[str, Any]

NUMBER, TEXT = {"type": "integer"}, {"type": "string"}
TIME = {"type": "string", "format": "date-time"}
FIELDS: dict[str, Schema] = {
    "move": TEXT,
    "reason": TEXT,
    "points": {"type": "number"},
    "settings": {"type": "array", "items": TEXT},
    "deadline": TIME,
    "turn_due": TIME,
}
REPORTS = ("made", "counted", "disputed", "unanswered", "rejected", "withdrawn")
ENTRIES = (
    "invited",
    "applied",
    "accepted",
    "declined",
    "withdrawn",
    "handed_over",
    "paused",
    "resumed",
)
SEASONS = ("started", "paused", "resumed", "closed", "finished", "reopened")
# A field is a whole number unless FIELDS has it. With `?` it may be null, and with `*` absent.
OF_SEASONS = {
    **{f"tournament.{name}": "" for name in SEASONS},
    **{f"entry.{name}": "entry" for name in ENTRIES},
    **{f"report.{name}": "report" for name in REPORTS},
    "tournament.created": "by",
    "tournament.changed": "by settings",
    "entry.moved": "entry by reason rung* division*",
    "entry.penalized": "entry points",
    "round.published": "round",
    "round.finished": "",
    "rounds.rescheduled": "",
    "challenge.made": "table",
    "table.set": "table",
    "result.recorded": "table result",
    "result.corrected": "table result",
    "result.disputed": "table",
    "standings.changed": "",
}
DATA = {
    **{f"game.{name}": "" for name in ("invited", "accepted", "finished", "cancelled")},
    "game.started": "turn to_move",
    "game.turn": "turn to_move deadline? turn_due?*",
    "game.moved": "sequence seat? move turn to_move?",
    "game.extended": "seat seconds",
    "game.unreachable": "seat turn",
    "league.created": "league",
    "league.announced": "league announcement",
    **{kind: f"tournament {fields}" for kind, fields in OF_SEASONS.items()},
}


def name_of(kind: str) -> str:
    return kind.title().replace(".", "").replace("_", "") + "Event"


def add_types(result: Schema, **_context: object) -> Schema:
    """Add a schema for each type of event. `OtherEvent` matches the types of later releases."""
    schemas = result["components"]["schemas"]
    plain = schemas["OtherEvent"] = schemas["Event"]
    for kind, fields in DATA.items():
        own = {"type": {"type": "string", "enum": [kind]}, "data": _data(fields.split())}
        schemas[name_of(kind)] = plain | {"properties": plain["properties"] | own}
    names = [*map(name_of, DATA), "OtherEvent"]
    schemas["Event"] = plain | {"anyOf": [{"$ref": f"#/components/schemas/{n}"} for n in names]}
    return result


def _data(fields: list[str]) -> Schema:
    properties = {
        field.rstrip("?*"): FIELDS.get(field.rstrip("?*"), NUMBER)
        | ({"nullable": True} if "?" in field else {})
        for field in fields
    }
    required = [field.rstrip("?") for field in fields if not field.endswith("*")]
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )
