"""Parse an email into one `Reading`, combining its plain text, its HTML and its subject."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.replies.parsing.game_labels import Labelled
from games.replies.parsing.line_parser import parse_lines
from games.replies.parsing.move_lines import is_attempt, is_piece
from games.replies.parsing.new_text import Page
from games.replies.parsing.reading import Reading
from splendor_site.mail.parsing.bodies import Body
from splendor_site.mail.parsing.fingerprints import recall
from splendor_site.mail.parsing.incoming import Letter
from splendor_site.mail.parsing.text import skeleton, squeeze

MOST_GAMES = 50
REPLY_PREFIXES = re.compile(
    r"(?:\[[^\]]*\] ?|(?:re|aw|sv|vs|antw|odp|res|rif|r|ynt|vá|απ|ответ|回复|回覆|答复|返信|답장)"
    r" ?(?:\[[0-9]+\])?[:\uff1a] ?)*",
    re.IGNORECASE,
)


def read(letter: Letter, ours: Sequence[str] = ()) -> Reading:
    """Parse the email. `ours` are the fingerprints of our emails that it may quote."""
    if letter.machine:
        return Reading()
    html, plain = Page(letter.html, ours), Page(letter.plain, ours)
    return _read(letter, html, plain, _subject(letter, ours))


def read_by_game(
    letter: Letter, ours: Sequence[str] = (), own: int | None = None
) -> dict[int | None, Reading]:
    """Return a Reading for each game that the email names, by game id.

    The key `None` has the unlabelled lines, and those labelled with the game `own`.
    """
    if letter.machine:
        return {None: Reading()}
    pages = Page(letter.html, ours), Page(letter.plain, ours), _subject(letter, ours)
    html, plain, subject = parts = [Labelled(page, own) for page in pages]
    # The subject of a mail begun from a digest's link is only "Game 3".
    in_subject = [game for game in subject.games if any(subject.page_for(game).lines)]
    named = list(dict.fromkeys([*html.games, *plain.games, *in_subject]))

    def read_for(game: int | None) -> Reading:
        reading = _read(letter, *(part.page_for(game) for part in parts))
        if named and not is_attempt(reading.attempt) and game is None:
            reading = replace(reading, attempt="")  # Chat, about whichever game.
        may_act = reading.moves or reading.commands & {"confirm", "yes"}
        if may_act and (html.is_in_doubt(game) or plain.is_in_doubt(game)):
            return replace(reading, unsure=True)
        return reading

    return {game: read_for(game) for game in [None, *named[:MOST_GAMES]]}


def _read(letter: Letter, html: Page, plain: Page, in_subject: Page) -> Reading:
    reading = _read_bodies(html, plain)
    if not reading.asks_something:
        subject = _read_subject(in_subject)
        if subject.asks_something:
            reading = replace(subject, unsure=subject.unsure or reading.unsure)
        else:
            reading = replace(reading, attempt=reading.attempt or subject.attempt)
    # Without "Re:", the sender typed the subject.
    elif reading.moves and not REPLY_PREFIXES.findall(letter.subject)[0]:
        differs = not set(_read_subject(in_subject).moves) <= set(reading.moves)
        reading = replace(reading, unsure=reading.unsure or differs)
    if reading.moves:
        return replace(reading, attempt="")
    may_move = bool(reading.plan or reading.commands & {"confirm", "yes"})
    return replace(reading, unsure=reading.unsure and may_move)


def _read_bodies(page: Page, plain_page: Page) -> Reading:
    """Combine both bodies. The HTML takes priority, since it is not rewrapped and marks quotes."""
    html = parse_lines(page)
    lines = [skeleton(line) for line in page.quoted_text.lines]
    typed = {line for at, line in enumerate(lines) if page.is_unmarked(at)}
    quoted = "".join(line for at, line in enumerate(lines) if not page.is_unmarked(at))
    # If the HTML has a command, ignore plain-text lines that are only wrapped pieces of its lines.
    elsewhere = quoted + "\n".join(typed) if html.asks_something else quoted

    def is_ruled_out(line: str) -> bool:
        bones = skeleton(squeeze(line))
        return bones not in typed and bones in elsewhere

    plain = parse_lines(plain_page, is_ruled_out)
    if not set(plain.moves) <= set(html.moves):
        moves = tuple(dict.fromkeys(plain.moves + html.moves))
        disagree = bool(html.moves) or html.unsure or _is_in_a_sentence(plain.moves, typed)
        return replace(plain, moves=moves, unsure=plain.unsure or disagree)
    if html.asks_something:
        return html
    return replace(
        plain,
        unsure=plain.unsure or html.unsure,
        attempt=html.attempt or plain.attempt,
        commands=plain.commands | html.commands,
        passed_over=html.passed_over or plain.passed_over,
    )


def _is_in_a_sentence(moves: Sequence[str], typed: set[str]) -> bool:
    bones = [skeleton(squeeze(move)) for move in moves[:2]]
    return any(move in line and not line.startswith(move) for move in bones for line in typed)


def _subject(letter: Letter, ours: Sequence[str]) -> Page:
    subject = REPLY_PREFIXES.sub("", letter.subject, count=1)
    if subject != letter.subject or letter.references:
        # A reply inherits our subject, which can hold a name, or the move that we were answering.
        squeezed = squeeze(subject)
        inherited = (mail.subject for mail in recall(ours, squeezed))
        if any(squeezed == REPLY_PREFIXES.sub("", sent, count=1) for sent in inherited):
            subject = ""
    return Page(Body(subject), ())


def _read_subject(page: Page) -> Reading:
    found, subject = parse_lines(page), " ".join(page.lines)
    # A number or a name in a subject is seldom a card or a colour.
    return found if is_attempt(subject) or is_piece(subject) else replace(found, attempt="")
