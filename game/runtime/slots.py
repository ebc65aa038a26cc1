"""Places in a lower app's page that upper apps fill: `{% slot "name" %}` in the page, and
`slots = {"name": "template.html"}` in the filler's AppConfig.
"""

from functools import cache

from django.apps import apps


@cache
def templates_for(slot: str) -> list[str]:
    """The lowest app's first."""
    offers = (getattr(app, "slots", {}) for app in reversed(list(apps.get_app_configs())))
    return [offer[slot] for offer in offers if slot in offer]
