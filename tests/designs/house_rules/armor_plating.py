"""The worked example of a part with effects and a limit, as a house rules file."""

import json

from tests.support import ship_file

PLATING = "accessories.house--plating"
PART = {"table": "accessories", "key": "house--plating", "cells": {"name": "Armor plating", "price": "5000"}}


def effect(key, stat, amount, part=PLATING, change="add"):
    cells = {"part": part, "stat": stat, "change": change, "amount": amount}
    return {"table": "effects", "key": f"house--{key}", "cells": cells}


ONE_LAYER = {"name": "One layer", "subject": PLATING, "test": "at-most", "amount": "1"}
ROWS = [
    PART,
    effect("plating-hull", "hull", "1D"),
    effect("plating-drag", "space", "-1"),
    {"table": "limits", "key": "house--one-plating", "cells": ONE_LAYER},
]
TRANSPORT = ship_file(
    "d6", ship_class="transport", cargo_tons=100, hull="4D", space=5, accessories={"house--plating": 2}
)
TRANSPORT_TOTAL = 27_475


def rules_file(*rows, system="d6"):
    return json.dumps({"format": 1, "system": system, "house_rules": rows}).encode()
