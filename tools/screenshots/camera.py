"""One browser page, which takes any member's place, any screen's size and either theme."""

import base64
from collections.abc import Sequence
from html import escape
from pathlib import Path

from playwright.sync_api import Page

from harness.browser import LAPTOP, Devices, scrolls_sideways
from harness.client import Member
from harness.server import HOST, ClubServer
from harness.text_fit import misfits

WALLS = {"projector": (1920, 1080), "old-projector": (1024, 768)}
SCREENS = {"phone": (360, 640), "laptop": (1280, 800), **WALLS}
SMALLEST_PHONE = (320, 568)
LOCALES = {"en": "en-GB", "cs": "cs-CZ", "de": "de-DE"}
# How many pictures a contact sheet has across and down, and how wide each is drawn.
SHEETS = {"phone": (5, 2, 360), "laptop": (3, 3, 640), **dict.fromkeys(WALLS, (2, 2, 800))}
_SETTLED = "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); }"


class Camera:
    screens: Sequence[str] = ("phone", "laptop")
    themes: Sequence[str] = ("light", "dark")

    def __init__(
        self, devices: Devices, server: ClubServer, folder: Path, language: str, scale: int
    ) -> None:
        self.folder = folder
        self.faults: list[str] = []
        self.page = devices.open(
            server,
            **LAPTOP,
            locale=LOCALES[language],
            device_scale_factor=scale,
            reduced_motion="reduce",
        )
        self._base = f"http://{HOST}:{server.port}"
        self._saved: dict[tuple[str, str], list[Path]] = {}
        self._server = server
        self._text = "usual"

    def use_text(self, text: str) -> None:
        """Enlarge text: `large` by each member's own setting, or `double` by the browser's."""
        self._text, self.themes = text, ["light"]

    def visit(self, member: Member | None, path: str) -> Page:
        self.page.goto("about:blank")
        self.page.context.clear_cookies()
        if member and self._text == "large":
            self._server.run("Player.objects.update(large_text=True)")
        if member:
            session = member.http.cookies["sessionid"] or ""
            self.page.context.add_cookies(
                [{"name": "sessionid", "value": session, "url": self._base}]
            )
        self._resize(*SCREENS["phone"])
        self.page.goto(path)
        return self.page

    def picture(self, size: tuple[int, int], theme: str, whole: bool = False) -> bytes:
        self._resize(*size)
        self.page.emulate_media(color_scheme="dark" if theme == "dark" else "light")
        self.page.evaluate(_SETTLED)
        self.page.evaluate("scrollTo(0, 0)")
        scale = "css" if size == SCREENS["projector"] else "device"
        return self.page.screenshot(full_page=whole, scale=scale)

    def save(self, name: str, wall: bool = False) -> None:
        """The page as it stands, on each screen and in each theme."""
        for screen in WALLS if wall else self.screens:
            for theme in ["dark"] if wall else self.themes:
                path = self.folder / f"{screen}-{theme}" / f"{name}.png"
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(self.picture(SCREENS[screen], theme, whole=not wall))
                self._saved.setdefault((screen, theme), []).append(path)
            self._check(f"{name} on a {screen}", text_too=not wall)
        if not wall and self._text != "double":
            self._resize(*SMALLEST_PHONE)
            self.page.evaluate(_SETTLED)
            self._check(f"{name} on the smallest phone", text_too=True)
        self._resize(*SCREENS["phone"])

    def save_contact_sheets(self) -> None:
        for (screen, theme), paths in self._saved.items():
            across, down, width = SHEETS[screen]
            style = f"""
                body {{ display: grid; grid-template-columns: repeat({across}, {width}px);
                    gap: 8px; width: max-content; margin: 0; background: #888; }}
                img {{ display: block; width: 100%; }}
                div {{ max-height: {1000 if screen == "phone" else 620}px; overflow: hidden; }}
            """
            for number, first in enumerate(range(0, len(paths), across * down), 1):
                cells = [
                    f"<div>{escape(path.stem)}{image(path.read_bytes())}</div>"
                    for path in paths[first : first + across * down]
                ]
                self.compose(f"sheet-{screen}-{theme}-{number}.png", style, cells)

    def compose(self, name: str, style: str, parts: Sequence[str]) -> None:
        self.page.goto("about:blank")
        self.page.set_content(f"<!doctype html><style>{style}</style><body>{''.join(parts)}")
        self.page.locator("body").screenshot(path=self.folder / name)

    def _check(self, what: str, text_too: bool) -> None:
        if scrolls_sideways(self.page):
            self.faults.append(f"{what} scrolls sideways.")
        if text_too:
            self.faults += [f"{what}: {misfit}." for misfit in misfits(self.page)]

    def _resize(self, width: int, height: int) -> None:
        self.page.set_viewport_size({"width": width, "height": height})


def image(png: bytes) -> str:
    return f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}">'
