"""Draw the board as a PNG image, for chat apps."""

import io
import unicodedata
from functools import cache

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont

from games import rules
from games.presenting import text_board, words
from games.selectors import Sight

SIZE, SCALE = (960, 620), 2  # It is drawn larger and then reduced, which smooths the edges.
TABLE, PANEL, PAPER, INK, FAINT, GILT = (
    "#14161c",
    "#262a35",
    "#f7f2e7",
    "#1c1a20",
    "#b0aca3",
    "#efc869",
)
FILLS = ("#ffffff", "#1f55b8", "#11703f", "#b01e30", "#2b2931", "#f2c33c")
INKS = (INK, PAPER, PAPER, PAPER, PAPER, INK)


def png(seen: Sight) -> bytes:
    canvas, view = _Canvas(), seen.view
    canvas.write(20, 28, text_board.headline(seen)[:70], 22, GILT)
    for at, noble in enumerate(view.nobles):
        canvas.box(20 + at * 118, 54, 110, 62, PANEL)
        canvas.write(28 + at * 118, 68, f"{noble.id}  +3", 14, GILT)
        canvas.pips(41 + at * 118, 96, noble.demands, 34)
    for row, level in enumerate(reversed(rules.LEVELS)):
        top = 128 + row * 142
        canvas.box(20, top, 50, 132, PANEL)
        canvas.write(45, top + 52, "I" * level, 20, GILT, "mm")
        canvas.write(45, top + 82, str(view.deck_sizes[level - 1]), 16, FAINT, "mm")
        for column, card in enumerate(view.market[level - 1]):
            if card:
                _card(canvas, 80 + column * 132, top, card)
    canvas.write(20, 582, _("Bank"), 18, FAINT)
    canvas.pips(100, 582, view.bank, 44)
    for seat, hand in zip(seen.seats, view.hands, strict=True):
        _hand(
            canvas, 54 + seat.index * 138, seat.name, hand, on_turn=seat.index == seen.game.to_move
        )
    saved = io.BytesIO()
    canvas.image.reduce(SCALE).save(saved, "PNG")
    return saved.getvalue()


def _card(canvas: "_Canvas", x: int, y: int, card: rules.Card) -> None:
    canvas.box(x, y, 122, 132, PAPER)
    canvas.box(x + 3, y + 3, 116, 40, FILLS[card.bonus])
    canvas.write(x + 12, y + 23, str(card.points or ""), 26, INKS[card.bonus])
    canvas.write(x + 110, y + 23, words.colour(card.bonus), 16, INKS[card.bonus], "rm")
    canvas.pips(x + 23, y + 68, card.cost, 36, per_row=2)
    canvas.write(x + 114, y + 119, str(card.id), 14, INK, "rm")


def _hand(canvas: "_Canvas", y: int, name: str, hand: rules.Hand, *, on_turn: bool) -> None:
    canvas.box(622, y, 320, 130, PANEL, GILT if on_turn else None)
    canvas.write(634, y + 20, name[:24], 18, FAINT if hand.left else PAPER)
    canvas.write(930, y + 20, str(hand.points), 24, GILT, "rm")
    for at, (label, counts) in enumerate([(_("Cards"), hand.bonuses), (_("Tokens"), hand.tokens)]):
        canvas.write(634, y + 52 + at * 34, label, 14, FAINT)
        canvas.pips(712, y + 52 + at * 34, counts, 38)
    held = (str(each.card.id) if each.card else "?" for each in hand.reserved)
    canvas.write(634, y + 116, _("Reserved: %s") % (", ".join(held) or "-"), 14, FAINT)


class _Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (SIZE[0] * SCALE, SIZE[1] * SCALE), TABLE)
        self._draw = ImageDraw.Draw(self.image)

    def box(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        fill: str,
        edge: str | None = None,
        radius: int = 9,
    ) -> None:
        corners = [SCALE * each for each in (x, y, x + width, y + height)]
        self._draw.rounded_rectangle(corners, SCALE * radius, fill, edge, SCALE)

    def write(self, x: int, y: int, text: str, size: int, ink: str, anchor: str = "lm") -> None:
        """Draw text in the ASCII-only font. Accents are dropped, and other letters become `?`."""
        plain = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
        shown = plain.encode("ascii", "replace").decode()
        self._draw.text((SCALE * x, SCALE * y), shown, ink, _font(SCALE * size), anchor)

    def pips(self, x: int, y: int, tokens: rules.Tokens, step: int, per_row: int = 6) -> None:
        shown = [(colour, n) for colour, n in zip(rules.COLOURS, tokens, strict=False) if n]
        for at, (colour, count) in enumerate(shown):
            left, top = x + at % per_row * step, y + at // per_row * step
            self.box(left - 16, top - 15, 32, 30, FILLS[colour], "#8a8578", radius=14)
            self.write(left, top, f"{count}{words.letter(colour)}", 15, INKS[colour], "mm")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
