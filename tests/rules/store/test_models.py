import pytest

from rules.store.rows import table_models
from rules.systems import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_table_has_a_model_that_names_its_row_class(system):
    declared = {table: model.row_type for table, model in table_models(system).items()}
    assert list(declared.items()) == list(system.tables_type.row_types().items())
