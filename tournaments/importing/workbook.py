"""Read the sheets of a workbook by running `workbook_subprocess` in a subprocess."""

import json
import subprocess
import sys

from splendor_site.core.lists import limits
from splendor_site.core.lists.cleaning import trim
from splendor_site.core.lists.delimited import rows_of
from splendor_site.core.lists.values import Sheet
from tournaments.importing import archive, workbook_subprocess

PATIENCE = 20  # The subprocess's timeout, in seconds.


def sheets(data: bytes, bounds: limits.Bounds) -> list[Sheet]:
    most = (limits.LAST_ROW, bounds.cells, 2 * limits.MAX_BYTES)
    command = [sys.executable, "-P", workbook_subprocess.__file__, *map(str, most)]
    try:
        done = subprocess.run(  # noqa: S603
            command, input=data, capture_output=True, timeout=PATIENCE, check=False
        )
    except subprocess.TimeoutExpired:
        raise bounds.too_many_cells() from None
    if done.returncode:
        known = {
            workbook_subprocess.DAMAGED: archive.damaged,
            workbook_subprocess.PROTECTED: archive.protected,
        }
        raise known.get(done.returncode, bounds.too_many_cells)()
    found = json.loads(done.stdout)
    return [Sheet(trim(name), rows_of(grid, bounds), is_hidden) for name, is_hidden, grid in found]
