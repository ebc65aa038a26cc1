"""`screenshots`: the README's pictures, or every page, from a real server in real Chromium."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from club.server.trouble import Trouble
from harness.browser import Devices, find_chromium, launch
from harness.server import ROOT
from harness.services import find_redis
from harness.text_fit import DOUBLE_TEXT
from tools.screenshots import readme, tour
from tools.screenshots.camera import Camera
from tools.screenshots.club import demo_club


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="screenshots", description="Make the pictures in docs/screenshots/ again."
    )
    parser.add_argument(
        "--all", type=Path, metavar="FOLDER", help="instead, save every page in this folder"
    )
    parser.add_argument("--language", choices=("en", "cs", "de"), default="en")
    parser.add_argument(
        "--text",
        choices=("large", "double"),
        help="with members' large cards and text, or with the browser's text at 200%%",
    )
    options = parser.parse_args(arguments)
    if options.text and not options.all:
        parser.error("--text needs --all")
    if not (find_chromium() and find_redis()):
        raise Trouble("Screenshots need Chromium and Redis: install them, and start again.")
    folder = options.all or ROOT / "docs" / "screenshots"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Trouble(f"{folder} cannot be used as a folder: {error.strerror}.") from None
    with (
        tempfile.TemporaryDirectory() as scratch,
        demo_club(Path(scratch)) as club,
        sync_playwright() as playwright,
        launch(playwright, *[DOUBLE_TEXT] * (options.text == "double")) as browser,
    ):
        devices = Devices(browser)
        scale = 1 if options.all else 2
        camera = Camera(devices, club.server, folder, options.language, scale)
        if options.text:
            camera.use_text(options.text)
        (tour if options.all else readme).photograph(club, camera)
    devices.forgive("status of 404", "status of 403")  # The tour visits those pages.
    faults = devices.faults + camera.faults
    print(*faults, f"The pictures are in {folder}", sep="\n")
    return 1 if faults else 0
