"""The form renderer, which lays out every form with `templates/form.html`."""

from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "form.html"
