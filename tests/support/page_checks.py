"""Scripts that find faults of layout and accessibility in an open page."""

from axe_playwright_python.sync_playwright import Axe

AXE = """async (options) => (await axe.run({...options, resultTypes: ["violations"]})).violations
    .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`))"""
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# Links within a sentence are exempt, as in WCAG. A tick box is tapped by its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, textarea")]
    .map((control) => control.closest("label") ?? control)
    .filter((control) => control.offsetHeight && getComputedStyle(control).display != "inline")
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""
SPILLING = """() => [...document.querySelectorAll(".card, .noble, .player, .who, #dock, .reach")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML)"""


def violations(page):
    """The themes differ only in colour, so the dark one needs only the rules about that."""
    page.evaluate(Axe().axe_script)
    page.emulate_media(color_scheme="dark")
    dark = page.evaluate(AXE, {"runOnly": ["color-contrast", "link-in-text-block"]})
    page.emulate_media(color_scheme="light")
    return page.evaluate(AXE, {}) + dark
