"""WebKit, which is Safari's engine, and Firefox, through WebDriver."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService


def find_webkit() -> Path | None:
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    return browser if shutil.which("WebKitWebDriver") and shutil.which("Xvfb") else None


@contextmanager
def webkit() -> Iterator[Any]:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(find_webkit())
    options.add_argument("--automation")
    with _screen() as display:
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        if os.geteuid() == 0:  # Its sandbox does not start as root.
            env["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
        service = WebKitService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


@contextmanager
def firefox() -> Iterator[Any]:
    """The one in PEPAN_TEST_FIREFOX, with the geckodriver on the PATH."""
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ["PEPAN_TEST_FIREFOX"]
    options.add_argument("-headless")
    service = FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options=options, service=service) as driver:
        yield driver


@contextmanager
def _screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
