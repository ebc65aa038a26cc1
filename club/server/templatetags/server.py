from django import template

from club.server.health import server_health

register = template.Library()

register.simple_tag(server_health)
