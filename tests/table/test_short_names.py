"""Names that do not fit are shortened, and those on one page stay distinct."""

from playwright.sync_api import expect

from harness.table_page import TablePage

# What each holder shows, or null if it is cut off after all.
SHOWN = """(all) => all.map((each) =>
    each.scrollWidth > each.clientWidth ? null : each.firstChild.textContent)"""
HEARD = "(all) => all.map((each) => each.lastChild.textContent)"
IN_BOXES = """async ([names, widths]) => {
    const box = (name, width) => {
        const made = document.createElement("p");
        made.className = "truncate";
        made.style = `font: 10px monospace; width: ${width + 0.5}ch`;
        made.dataset.whole = name;
        return made;
    };
    const boxes = widths.map((width) => names.map((name) => box(name, width)));
    document.querySelector("main").replaceChildren(...boxes.flat());
    document.dispatchEvent(new Event("live:updated"));
    return boxes.map((row) => row.map((each) => each.firstChild.textContent));
}"""


def test_a_name_loses_what_matters_least_and_never_what_tells_it_apart(server, devices):
    page = devices.open(server)
    page.goto("/rules/")

    def shortened(names, *widths):
        return page.evaluate(IN_BOXES, [names, widths])

    assert shortened(["Jürgen Müller"], 13, 12, 8, 5) == [
        ["Jürgen Müller"],
        ["Jürgen M."],
        ["Jürgen"],
        ["Jürg…"],
    ]
    assert shortened(["Magdalena Procházková", "Magdalena Pokorná"], 14, 12, 6) == [
        ["Magdalena Pr.", "Magdalena Po."],
        ["Procházková", "M. Pokorná"],
        ["M. Pr…", "M. Po…"],
    ]
    assert shortened(["Jan", "Jan Novák", "Anonymous 12"], 5, 11) == [
        ["Jan", "Novák", "A. 12"],
        ["Jan", "Jan Novák", "Anonymous"],
    ]
    assert shortened(["Eva Wolkenstein-Eichel", "Eva Wolkenstein-Laub"], 8) == [
        ["Eva E.", "Eva Laub"]
    ]
    assert shortened(["Jo Berg-Laubner", "Jo Bergmann"], 11)[0][0] == "Jo Berg-L."
    alike = [
        *("Jana Nováková", "Jana Novákova", "Jana Nováková ml.", "Jan Novák", "Jan Novák 2"),
        *("W" * 27 + end for end in ("010", "011", "020", "021")),
        *("W" * 14 + middle + "W" * 14 for middle in "AB"),
    ]
    widths = range(8, 31)
    for width, row in zip(widths, shortened(alike, *widths), strict=True):
        assert len(set(row)) == len(alike), row
        assert max(map(len, row)) <= width, row


def test_at_a_small_table_in_the_moves_and_on_the_wall(server, devices):
    names = ["Magdalena Procházková", "Magdalena Pokorná", "Jürgen Müllerschön", "Nora"]
    players = [server.member(name) for name in names]
    match = server.start_match(players, seed=2, clock_seconds=0)
    with players[0].open_match(match) as first, players[1].open_match(match) as second:
        first.move(f"lead {first.state['hand'][0]}")
        second.move(next(move for move in second.at_version(1)["legal"] if "beat" in move))
    server.run("Move.objects.filter(match=match).update(by='stand_in')", match=match)
    server.run("abort_match(match, 'admin')", match=match)
    for locale, mark in (("de-DE", "(Vertretung)"), ("cs-CZ", "(náhradník)")):
        page = devices.open(server, locale=locale)
        line = TablePage.open(page, match).board.locator(".last-move")
        expect(line.get_by_text(mark)).to_be_visible()
        assert line.evaluate("line => line.scrollWidth <= line.clientWidth")
        [name] = line.locator("b").evaluate_all(SHOWN)
        assert "Po" in name
    first, second = page.locator(".moves b").evaluate_all(SHOWN)
    assert "Pr" in first and "Po" in second

    match = server.start_match(players, clock_seconds=0)
    TablePage.open(page, match)
    wall = devices.open(server, viewport={"width": 1280, "height": 720})
    wall.goto("/tv/")
    for holders in (page.locator(".seat-name .truncate"), wall.locator(".small-seat .truncate")):
        assert set(holders.evaluate_all(HEARD)) == set(names)
        shown = set(holders.evaluate_all(SHOWN))
        assert None not in shown and shown != set(names) and len(shown) == 4, shown
    server.run("abort_match(match, 'admin')", match=match)
