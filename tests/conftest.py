import gc
import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.undefined_variables"]

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")
pytest.register_assert_rewrite("tests.support")


def pytest_collection_modifyitems(config, items):
    # The collected tests would otherwise be walked by every full garbage collection.
    gc.freeze()
    gc.set_threshold(20_000)
    if not os.environ.get("CI") and config.args_source is pytest.Config.ArgsSource.TESTPATHS:
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="Slow: `pytest tests` runs it, and so does CI"))
