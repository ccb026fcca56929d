"""For templates: `{% load lobby %}`."""

from django import template

from .text import MODE_TAGLINES, visit_text

register = template.Library()
register.filter(visit_text)
register.filter("mode_tagline", lambda mode: MODE_TAGLINES[mode])
