import gc
import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.undefined_variables"]

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")
pytest.register_assert_rewrite("tests.support")

_DATABASE_FIXTURES = {"db", "django_db_setup", "site_environment"}


def _is_quick_run(config):
    return not os.environ.get("CI") and config.args_source is pytest.Config.ArgsSource.TESTPATHS


def pytest_report_header(config):
    return "Leaving out the slow tests: `pytest tests` runs them too." if _is_quick_run(config) else []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    # The collected tests would otherwise be walked by every full garbage collection.
    gc.freeze()
    gc.set_threshold(20_000)
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        elif item.get_closest_marker("django_db") or _DATABASE_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.database)
    if _is_quick_run(config):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
