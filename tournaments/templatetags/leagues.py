from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments import wording
from tournaments.models import Member

register = template.Library()

register.filter(wording.format_rules)
register.filter(wording.stage)
register.filter("decider", lambda name: wording.DECIDERS.get(name, ""))


@register.filter
def profile(member: Member) -> SafeString:
    """A member's name, linked to their page if they have an account."""
    if member.user is None:
        return format_html("<bdi>{}</bdi>", member)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', member.user.get_absolute_url(), member)
