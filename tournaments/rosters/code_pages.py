# ruff: noqa: RUF001
"""Choosing the code page in which the words look most like names.

General detectors want running prose. A roster may have one accent in it, so each page is
charged for whatever would be surprising in a name, and the cheapest wins.
"""

import re
import unicodedata
from itertools import islice, pairwise

WESTERN = ("äöüßé", "éèçëïôêâî", "áéíóúñ", "ãçáéíóõêâô", "àèéìòù", "åäöé", "æøåé", "áéíóúðþæö")
CENTRAL = ("áčďéěíňóřšťúůýžľ", "ąćęłńóśźż", "áéíóöőúüű", "ăâîşţ", "čćđšž")
RUSSIAN = "аеиоунрлвстмкдпйяьгбчшіїю"
# Each page's handicap for being rarer, and the usual letters of the languages saved in it.
PAGES: dict[str, tuple[float, tuple[str, ...]]] = {
    "cp1252": (0, WESTERN),
    "mac_roman": (1, WESTERN),
    "cp1250": (1.2, CENTRAL),
    "cp1254": (1.5, ("çğıöşüİ",)),
    "cp1257": (2.5, ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž")),
    "cp850": (3, WESTERN),
    "cp1251": (1.5, (RUSSIAN,)),
    "koi8_r": (3, (RUSSIAN,)),
    "cp866": (3, (RUSSIAN,)),
    "cp1253": (2, ("αάεέηήιίοόυύωώνρλστςμκπδγ",)),
    "cp1255": (2.5, ("אבדהוחיכלםמןנרשת",)),
    "cp1256": (2.5, ("ابةتحدرسعفلمنهوي",)),
    "cp874": (4, ("กงชดตนพมยรลวสอะัาิีเ่้์",)),
    "cp932": (2, ("田中山佐藤木本井川野村小大子太郎高橋鈴花一美氏名前",)),
    "gbk": (2, ("王李张刘陈杨黄赵吴周林小伟芳明华文丽姓名邮箱",)),
    "cp949": (2, ("김이박최정강조윤장임민서지영수현준희름메일",)),
    "cp950": (2, ("王李張劉陳楊黃趙吳周林小偉芳明華文麗姓名郵件",)),
}
# The small character sets that hold the everyday part of each two-byte page.
EVERYDAY = {"cp932": "shift_jis", "gbk": "gb2312", "cp949": "euc_kr", "cp950": "big5"}
FAMILIAR = "".join(WESTERN[:-1]) + "šž"
WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
VOWEL = re.compile(r"[aeiouyæøı]")


def likeliest(data: bytes) -> str:
    runs = (run[0] for run in re.finditer(rb"[\x40-\xff]+", data) if not run[0].isascii())
    sample = b" ".join(islice(dict.fromkeys(run for run in runs if len(run) < 100), 200))
    old_mac = b"\r" in data and b"\n" not in data

    def cost(page: str) -> float:
        handicap, languages = PAGES[page]
        words = [
            word for word in WORD.findall(sample.decode(page, "replace")) if not word.isascii()
        ]
        letters = [char for word in words for char in word if char.isalpha() and char > "\x7f"]
        spelling = min(sum(_letter(char, usual, page) for char in letters) for usual in languages)
        if old_mac and page == "mac_roman":
            handicap = 0.1
        return handicap + spelling + sum(map(_shape, words))

    return min(PAGES, key=cost)


def _letter(char: str, usual: str, page: str) -> float:
    if page in EVERYDAY:
        if char in usual or (page == "cp932" and "ぁ" <= char <= "ー"):
            return 1
        return 3.5 if len(char.encode(EVERYDAY[page], "ignore")) == 2 else 7
    if char in usual or char.lower() in usual:
        return 1
    # Clubs mix nationalities, so one Zoë must not turn a German list into a Czech one.
    if char.lower() in FAMILIAR:
        return 1.5 if PAGES[page][1] is WESTERN else 2
    return 3


def _shape(word: str) -> float:
    cost = sum(_symbol(word, at) for at, char in enumerate(word) if not char.isalpha())
    for left, right in pairwise(word):
        if (left + right).isascii() or not (left + right).isalpha():
            continue
        if (left < "\u0250") != (right < "\u0250"):
            cost += 5
        elif left.islower() and right.isupper():
            cost += 4
    cost += 3 * bool(re.search(r"[^\W\d_]{2}", word[1:]) and _capitals_then_small(word))
    if word.isalpha() and max(word) < "\u0250":
        cost += 2 * len(re.findall(r"(?=[^\x00-\x7f]{3})", word))
        cost += 2 * (not VOWEL.search(unicodedata.normalize("NFD", word.lower())))
    return cost + 0.7 * (word[0].islower() and not word[0].isascii())


def _capitals_then_small(word: str) -> bool:
    return word[:2].isalpha() and word[0].isupper() and word[1].isupper() and word[2].islower()


def _symbol(word: str, at: int) -> float:
    char, after = word[at], word[at + 1 :]
    if unicodedata.category(char) == "Mn":
        return 2 if at and word[at - 1] > "\u0250" else 8
    if char in "’´":
        return 1 if after[:1].isupper() or after == "s" or word[:at] in {"d", "l"} else 4
    if char == "\u00a0":
        return 3 if after[:1].islower() and at else 1
    if char in "€£–—“”„‘«»°…•\u3000":
        return 5 if at and after else 1 if len(word) == 1 else 3
    return 8
