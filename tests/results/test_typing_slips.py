"""A steward's evening with real cards, in a real browser."""

from playwright.sync_api import expect

from harness.browser import LAPTOP
from harness.nights import open_night
from tests.support.accessibility import serious_violations

PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_entrants_are_pasted_and_slips_typed_and_no_wifi_loses_nothing(server, devices):
    steward = server.member("Stella", is_staff=True)
    night = open_night(server, steward, [], real_cards=True, round_minutes=30)
    page = devices.open(server, steward, **LAPTOP)
    page.goto("/organiser/night/")
    page.get_by_label("Check players in").evaluate(
        PASTE, "\n".join(f"Jan {n}ek" for n in "ABCDEFGH")
    )
    page.get_by_role("button", name="Check them in").click()
    page.get_by_role("button", name="Start round 1").click()
    expect(page.get_by_role("timer")).to_contain_text("Time left: 2")

    page.get_by_role("link", name="Table 1").first.click()
    expect(page.locator("#slip input:focus")).to_be_visible()
    page.keyboard.type("12342143432+")  # A Czech keyboard has + on the key for 1.
    expect(page.locator("output")).to_have_text(["20", "24", "12", "16"])
    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => location.reload())")
    leaving.value.dismiss()
    assert not serious_violations(page)
    page.route("**/healthz", lambda route: None)
    page.keyboard.type("2341\n")
    expect(page.get_by_text("nothing was saved")).to_be_visible()
    page.unroute("**/healthz")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Table 2")).to_be_visible()
    scores = page.request.get(f"{server.url}/nights/{night}/standings.csv").text().splitlines()
    assert [line.split(",")[2] for line in scores[1:]] == ["7", "7", "7", "3"]

    page.get_by_role("link", name="Tap in one deal").click()
    places, names = page.get_by_role("combobox"), page.locator(".night-place > :first-child")

    def chosen():
        return places.evaluate_all("fields => fields.map((field) => field.value).join('')")

    places.first.select_option("4")
    for other in (3, 1, 2):
        names.nth(other).click()
    assert chosen() == "4231"
    page.locator(".only-durak").nth(1).click()
    assert chosen() == "1411"
