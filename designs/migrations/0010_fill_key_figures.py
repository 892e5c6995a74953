"""Works out the key figures of the ships that were saved before lists showed them."""

from functools import cache
from typing import Any

from django.db import migrations

from designs.common.key_figures import pack_key_figures
from rules.engine.input_errors import InvalidInput
from rules.engine.snapshots import read_snapshot
from rules.reader import check_parts, read_ship
from rules.systems import SYSTEMS

BATCH_SIZE = 200


def fill_key_figures(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    designs = apps.get_model("designs", "Design").objects.using(database)
    editions = apps.get_model("rules", "Edition").objects.using(database)

    @cache
    def tables_of(edition_id: str) -> Any:
        edition = editions.get(pk=edition_id)
        return read_snapshot(SYSTEMS[edition.system], edition.content)

    ids = list(designs.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH_SIZE):
        batch = list(designs.filter(pk__in=ids[start : start + BATCH_SIZE]).only("file", "edition", "key_figures"))
        for design in batch:
            try:
                ship = read_ship(design.file)
                tables = tables_of(design.edition_id)
                check_parts(ship, tables)
            except InvalidInput:
                # One damaged ship must not stop an upgrade. Its card shows dashes.
                continue
            system = SYSTEMS[ship.system]
            design.key_figures = pack_key_figures(system.key_figures(system.calculate(ship, tables)))
        designs.bulk_update(batch, ["key_figures"])


class Migration(migrations.Migration):
    dependencies = [("designs", "0009_key_figures_and_bulk_undo")]

    operations = [migrations.RunPython(fill_key_figures, migrations.RunPython.noop)]
