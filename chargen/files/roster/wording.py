"""Tell names, titles and sentences apart by the way that they are written."""

import re

# The small words in names such as Ludwig van Beethoven and Brom the Bold.
_PARTICLES = re.compile(
    r"the|of|v[ao]n|de[nrl]?|d[aiou]s?|della|l[aeo]s?|te[nr]|zu[mr]?|af|a[lp]|el|ibn|bint?|ben|y|e"
)
_LOWER_PREFIX = re.compile(r"^(?:\W+|(?:d|l|al|el)['’-])")
_WORD = re.compile(r"[^\W\d_]+")
_LIST_WORDS = re.compile(
    r"\b(?:names|npcs|pcs|characters|people|roster|list|cast|party|heroes|villains|allies|enemies"
    r"|suspects|villagers|townsfolk|residents|contacts|staff|crew|members|others|misc|notes)\b"
    r"|^(?:name|npc|character)$|^(?:session|chapter|act|scene|part|episode) +(?:\d+|[ivx]+)\b",
    re.IGNORECASE,
)
_GROUP_WORDS = re.compile(
    r"^the |^house |\b(?:hotel|inn|tavern|bar|club|docks|district|town|city|village|station"
    r"|street|market|temple|castle|guild|gang|family|clan|company|police)$",
    re.IGNORECASE,
)
_PROSE_OPENING = re.compile(
    r"it|this|that|there|here|he|she|they|we|what|who|everyone|nobody|each|however|also|then|so"
    r"|hi|hello|thanks|edit|note|p\.?s\.?|n\.?b\.?|update|tip|warning|to-?do|reminder|remember",
    re.IGNORECASE,
)
_ORNAMENTS = "-=*#~_–—─━═•·+<>/ \t"
_ORNAMENTED = re.compile(r"[=#~─━═]|[-*_–—/<>]{2}|[-*_–—].*[-*_–—]$")
_MOST_WORDS_IN_A_NAME = 8


def is_name(text: str) -> bool:
    """Whether it is capitalised as a name is. In a script without capitals, any short text is."""
    words = text.split(None, _MOST_WORDS_IN_A_NAME)
    if not 0 < len(words) <= _MOST_WORDS_IN_A_NAME or not _WORD.search(text):
        return False
    *most, last = words
    return is_capitalized(last) and all(is_capitalized(w) or _PARTICLES.fullmatch(w) for w in most)


def is_capitalized(word: str) -> bool:
    return not _LOWER_PREFIX.sub("", word)[:1].islower()


def is_full_name(text: str) -> bool:
    """A name of two words or more, which is not that of a list, a place or a group."""
    return " " in text and is_name(text) and not names_a_list(text) and not names_a_group(text)


def names_a_list(text: str) -> bool:
    """'Names for Friday', 'Session 3'."""
    return _LIST_WORDS.search(text) is not None


def names_a_group(text: str) -> bool:
    """'The Docks', 'Grand Hotel'. That is weak evidence, since The Stranger is a person."""
    return _GROUP_WORDS.search(text) is not None


def opens_prose(text: str) -> bool:
    """A word such as 'There' or 'Edit', which has a capital but is nobody's name."""
    return _PROSE_OPENING.fullmatch(text) is not None


def is_sentence(text: str) -> bool:
    length = len(text.split(None, _MOST_WORDS_IN_A_NAME))
    is_closed = length > 1 and text.endswith((".", "!", "?", "…"))
    return length > _MOST_WORDS_IN_A_NAME or (is_closed and not is_name(text))


def is_in_capitals(text: str) -> bool:
    """'THE DOCKS' and 'ACT 2', but not 'DJ' or 'HAL 9000'."""
    if not text.isupper() or sum(map(str.isalpha, text)) < 3:
        return False
    return names_a_list(text) or not any(map(str.isdigit, text))


def is_rule(text: str) -> bool:
    """A line drawn with dashes or the like."""
    return not text.strip(_ORNAMENTS + ":|")


def decorated_title(text: str) -> str:
    """The words of a title such as '--- Docks ---', '[Docks]' or 'Docks:'; else empty."""
    if text.startswith("[") and text.endswith("]") and not text.startswith("[["):
        return text[1:-1].strip()
    if text.endswith(":") or (_ORNAMENTED.match(text) and not re.match(r"#\d", text)):
        return text.strip(_ORNAMENTS + ":")
    return ""
