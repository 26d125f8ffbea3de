"""The committed OpenAPI document. `make api` runs this module to rewrite it."""

import json
from pathlib import Path

from tests.bench.scratch import set_up

DOCUMENT = Path(__file__).parents[2] / "docs" / "openapi.json"


def main():
    set_up()
    from splendor_site.api.openapi import document  # noqa: PLC0415

    DOCUMENT.write_text(json.dumps(document(), indent=1, default=str) + "\n")


if __name__ == "__main__":
    main()
