"""For templates: `{% load tables %}`."""

from django import template

from . import text

register = template.Library()
for _function in (text.drawing_text, text.is_compared, text.verdict_label):
    register.filter(_function)
