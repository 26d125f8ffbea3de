"""Describe a seat's plan to its player."""

from django.utils.translation import gettext as _

from games import plans
from games.selectors import Sight


def describe(seen: Sight) -> str:
    if not (seen.you and (plan := seen.you.planned)):
        return ""
    steps = (_(", else ").join(f'"{choice}"' for choice in step) for step in plan.written)
    said = [_("Your plan: %(steps)s.") % {"steps": _("; then ").join(steps)}]
    if plan.stop_at:
        said.append(_("It stops if someone has %d prestige.") % plan.stop_at)
    if obstacle := plans.project(plan, seen.view).obstacle:
        said.append(_("Right now it cannot be played to the end. %s") % obstacle)
    return " ".join(said)
