from playwright.sync_api import Page

from harness.requiring import require
from harness.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_RUN = "axe.run({preload: false, resultTypes: ['violations']}).then((found) => found.violations)"


def serious_violations(page: Page) -> list[str]:
    """What axe-core rates serious or critical on the page as it is now."""
    require(AXE.exists(), "axe-core")
    page.evaluate(AXE.read_text("utf-8"))
    return [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in page.evaluate(_RUN)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
