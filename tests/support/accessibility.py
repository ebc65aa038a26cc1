from playwright.sync_api import Page

from harness.browser import scrolls_sideways
from harness.requiring import require
from harness.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# A colour that is still fading would be judged as it is in mid-change.
_RUN = """async (options) => {
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
    return (await axe.run({ ...options, preload: false, resultTypes: ["violations"] })).violations;
}"""
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def serious_violations(page: Page, rules: list[str] | None = None) -> list[str]:
    """What axe-core rates serious or critical on the page as it is now."""
    require(AXE.exists(), "axe-core")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in page.evaluate(_RUN, {"runOnly": rules} if rules else {})
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def assert_usable_in_both_themes(page: Page) -> None:
    """The page fits its screen and is accessible. The themes differ only in their colours."""
    assert not scrolls_sideways(page), page.url
    for theme, rules in (("dark", _COLOUR_RULES), ("light", None)):
        page.emulate_media(color_scheme=theme)
        found = serious_violations(page, rules)
        assert not found, (page.url, theme, found)
