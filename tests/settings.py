"""The site's settings, with a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("SHIPYARD_")]:
    del os.environ[_name]
os.environ["SHIPYARD_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="shipyard-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from shipyard.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:  # noqa: F405
    # A file, so that the threads of a live server lock it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_folder, "test.sqlite3")}  # noqa: F405
