from rules.engine.caching import cached_per_edition
from rules.shipped import shipped_tables
from rules.systems import SYSTEMS


def test_a_result_is_reused_only_under_the_same_tables():
    calls = []

    @cached_per_edition
    def price(tables, count):
        calls.append(count)
        return count * 100

    tables = shipped_tables(SYSTEMS["d6"])
    assert [price(tables, 2), price(tables, 2), price(tables, 3), price(tables.model_copy(), 2)] == [200, 200, 300, 200]
    assert calls == [2, 3, 2]
