from pathlib import Path

from playwright.sync_api import expect

from harness.browser import scrolls_sideways
from harness.workbooks import workbook
from tests.support.accessibility import serious_violations


def test_an_admin_uploads_chooses_previews_prints_and_downloads(server, devices):
    page = devices.open(server, server.member("Olga", is_staff=True, is_superuser=True))

    def upload(data):
        file = {"name": "members.csv", "mimeType": "text/csv", "buffer": data}
        page.get_by_label("A spreadsheet or a text file").set_input_files(file)
        page.get_by_role("button", name="Preview").click()

    def check_page(heading):
        expect(page.get_by_role("heading", name=heading, level=1)).to_be_visible()
        page.wait_for_load_state()
        assert not scrolls_sideways(page)
        assert serious_violations(page) == []

    page.goto("/organiser/roster/")
    upload(b"name\n")
    expect(page.get_by_role("alert")).to_contain_text("no names")
    check_page("Import names")
    page.get_by_label("Or paste names").fill("Petr, Karel")
    upload(workbook(Adults=[["Name"], ["Eva Malá"]], Juniors=[["Jo Berg"], ["Ida Berg"]]))
    expect(page.get_by_text("Which sheets hold the names?")).to_be_visible()
    page.get_by_role("checkbox", name="Juniors").check()
    page.get_by_role("checkbox", name="Ida Berg", exact=True).uncheck()
    page.get_by_role("checkbox", name="Adults").check()
    expect(page.get_by_role("checkbox", name="Eva Malá", exact=True)).to_be_checked()
    page.get_by_role("button", name="Every cell is a name").click()
    expect(page.get_by_role("button", name="Add 4 players")).to_be_enabled()

    page.get_by_role("link", name="Cancel").click()
    rows = f"Irène;<i>Roux\nOlga;\nJuniors;\n{'W' * 28};W\nIrène;<i>Roux"
    upload(rows.encode("cp1252"))
    expect(page.get_by_text("Which columns hold the names?")).to_be_visible()
    check_page("Check the names")
    page.get_by_role("button", name="A + B").click()
    expect(page.get_by_role("checkbox", name="Juniors")).not_to_be_checked()
    expect(page.get_by_text("Which spelling is right?")).to_be_visible()
    expect(page.locator("#roster-add button")).to_have_count(0)
    page.get_by_role("button", name="Central European (Windows)").click()
    expect(page.get_by_role("button", name="Add 2 players")).to_be_enabled()
    expect(page.get_by_role("checkbox", name="Irčne")).to_be_checked()
    page.get_by_label("If the accents look wrong").select_option("cp1252")
    expect(page.get_by_role("checkbox", name="Irène")).to_be_checked()
    check_page("Check the names")
    expect(page.get_by_text("Stands twice")).to_be_visible()
    assert server.run("result = Player.objects.count()") == 1
    page.get_by_role("button", name="Add 2 players").click()
    expect(page.get_by_text("Added 2 players.")).to_be_visible()
    for panel in ("Download as CSV", "Claim codes"):
        page.get_by_text(panel, exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Players").click()
    assert "\nIrène <i>Roux," in Path(download.value.path()).read_text("utf-8-sig")
    server.run("from club.server.addresses import pick_address; pick_address('192.168.1.7')")
    page.get_by_role("link", name="Open the sheet of codes").click()
    page.get_by_role("link", name="Add QR codes").click()
    expect(page.locator(".slip .qr")).to_have_count(2)
    check_page("Claim codes")
    expect(page.locator(".slip h2")).to_have_text(["Irène <i>Roux", "W" * 28 + " W"])
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 718, "height": 1000})  # A4 within its margins.
    lines = """address => {
        address.textContent = "http://durak-club.fritz.box:8000/code/";
        const range = new Range();
        range.selectNodeContents(address);
        return range.getClientRects().length;
    }"""
    assert page.locator(".slip-help span").first.evaluate(lines) == 1
