"""The club's settings on a temporary data folder, whatever the environment says."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("PEPAN_")]:
    if not _name.startswith("PEPAN_TEST_"):
        del os.environ[_name]
os.environ["PEPAN_DATA"] = tempfile.mkdtemp(prefix="pepan-test-")
atexit.register(shutil.rmtree, os.environ["PEPAN_DATA"], ignore_errors=True)
os.environ["TZ"] = "UTC"
if "PEPAN_TEST_POSTGRES" in os.environ:
    os.environ["PEPAN_DATABASE_URL"] = os.environ["PEPAN_TEST_POSTGRES"]

from club.server.settings import *  # noqa: E402, F403

# Playwright's synchronous API runs an event loop on the tests' own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
