from django import template
from django.utils.safestring import SafeString, mark_safe

from game.runtime.slots import templates_for

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    assert context.template
    fillers = map(context.template.engine.get_template, templates_for(name))
    return mark_safe("".join(filler.render(context) for filler in fillers))
