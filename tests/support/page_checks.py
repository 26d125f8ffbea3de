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
# Text that leaves the screen or its own box, or lies on other text. The pinned dock is a layer of its
# own. Its names are left out: they end in an ellipsis, and the players' panels have them in full.
CLIPPED_TEXT = """() => {
    const boxes = ".card, .deck, .noble, .reach, .button, .tag, .player, .panel, .prestige, .bonus, "
        + ".holdings li, .rival > span, .shelf h2, .nobles li, #dock";
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const lines = [], faults = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement, text = node.data.trim();
        if (!text || !parent.checkVisibility({ opacityProperty: true })) continue;
        if (parent.closest(".unseen, .rival bdi, .new, textarea, svg")) continue;
        const range = document.createRange();
        range.selectNodeContents(node);
        // A line's box is taller than its letters.
        const slack = parseFloat(getComputedStyle(parent).fontSize) * 0.3;
        for (const { left, right, top, bottom } of range.getClientRects()) {
            const line = { left: left + 1, right: right - 1, top: top + slack, bottom: bottom - slack };
            if (line.left < 0 || line.right > innerWidth) faults.push(`off the screen: ${text}`);
            for (let box = parent; box !== document.body; box = box.parentElement) {
                if (!box.matches(boxes) && getComputedStyle(box).overflowX === "visible") continue;
                const edge = box.getBoundingClientRect();
                if (line.left < edge.left || line.right > edge.right || line.top < edge.top
                    || line.bottom > edge.bottom) faults.push(`outside ${box.className || box.id}: ${text}`);
            }
            lines.push({ ...line, text, layer: parent.closest("#dock") });
        }
    }
    lines.forEach((one, at) => lines.slice(at + 1).forEach((other) => {
        if (one.layer === other.layer && one.left < other.right && other.left < one.right
            && one.top < other.bottom && other.top < one.bottom) faults.push(`${one.text} on ${other.text}`);
    }));
    return faults;
}"""


def violations(page):
    """The themes differ only in colour, so the dark one needs only the rules about that."""
    page.evaluate(Axe().axe_script)
    page.emulate_media(color_scheme="dark")
    dark = page.evaluate(AXE, {"runOnly": ["color-contrast", "link-in-text-block"]})
    page.emulate_media(color_scheme="light")
    return page.evaluate(AXE, {}) + dark
