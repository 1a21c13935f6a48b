"""Text as search terms. The index and the query both pass through here, so they always agree."""

import re
import unicodedata
from functools import lru_cache

# Scripts without spaces between words. Each character is a term, and a query asks for them in a row.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
)
SYMBOLS = "\u2190-\u2bff\U0001f000-\U0001faff¢-¥\u20a0-\u20bf"  # arrows, emoji and currencies
INDIC = "\u0900-\u0dff"  # \w leaves out their vowel signs
TERM = re.compile(rf"[{UNSPACED}{SYMBOLS}]|(?:[^\W_{UNSPACED}]|[{INDIC}])+")
PLAIN_TERM = re.compile("[a-z0-9]+")
RUN = re.compile(rf"[{UNSPACED}]+|[{SYMBOLS}]|(?:[^\W_{UNSPACED}]|[{INDIC}])+")
ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u0640]")  # also Hebrew and Arabic vowel marks
UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
MAX_QUERY_TERMS = 32


def fold(text: str) -> str:
    """Without case, accents or width: "Ｃafé" is "cafe"."""
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(UNDECOMPOSED)


@lru_cache(maxsize=8192)
def terms(text: str) -> str:
    return " ".join(PLAIN_TERM.findall(text.lower()) if text.isascii() else TERM.findall(fold(text)))


def split_humps(name: str) -> str:
    return HUMP.sub(" ", name)


@lru_cache(maxsize=8192)
def name_terms(name: str) -> str:
    """ "PricingCard" is found by "pricingcard" and by "card"."""
    whole, parts = terms(name), terms(split_humps(name))
    return whole if parts == whole else f"{whole} {parts}"


def match_expression(query: str, *, prefixes: bool) -> str:
    """An FTS5 query for all of the words. They hold no punctuation and are quoted, so nothing in them is syntax."""
    star = "*" if prefixes else ""

    def all_of(text: str) -> str:
        return " ".join(f'"{terms(run)}"{star}' for run in RUN.findall(fold(text))[:MAX_QUERY_TERMS])

    spellings = dict.fromkeys(filter(None, (all_of(query), all_of(split_humps(query)))))
    return " OR ".join(f"({spelling})" for spelling in spellings)


def contains_words(text: str, query: str) -> bool:
    """Whether each word of the query starts a word of the text. For lists that are short enough to scan."""
    words = " " + name_terms(text)
    return all(f" {word}" in words for word in terms(query).split())
