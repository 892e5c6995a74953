"""shipyard import"""

import json
import sys

from rules.engine.input_errors import InvalidInput
from rules.engine.text_import import import_text
from shipyard.commands.inputs import read_file, site_tables


def import_file(path: str) -> int:
    try:
        print(json.dumps(import_text(read_file(path), site_tables), indent=2))
    except InvalidInput as invalid:
        print(invalid, file=sys.stderr)
        return 2
    return 0
