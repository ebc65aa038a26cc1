"""The values that a browser would send from a page."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values, self._open = {}, None
        self.feed(page[page.index("<main") : page.index("</main")])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self._open = given["name"]
        elif tag == "option" and ("selected" in given or self._open not in self.values):
            self.values[self._open] = given["value"]
        elif tag == "input" and given.get("type") not in ("file", "checkbox", "radio"):
            self.values[given["name"]] = given.get("value") or ""
        elif tag == "input" and "checked" in given:
            self.values[given["name"]] = given.get("value", "on")

    def handle_data(self, data):
        if self.lasttag == "textarea" and self._open:
            self.values[self._open] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._open = self._open if tag == "option" else None


def shown_fields(page):
    return _Fields(page).values
