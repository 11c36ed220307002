"""Which key each field of a form asks for. A field is matched in full, or left alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chargen.output.onto.facts import DERIVED, ROW, Fact, Facts
from chargen.output.onto.wording import Wording, vocabulary, wording
from sheets.forms.foreign import FormField

_ASIDE = re.compile(r"\s*(\(.*\)|[:.?]\s.*)$", re.DOTALL)
_MOST_QUALIFIERS = 2  # "Strength damage" is not strength; a longer tooltip is a sentence of help
_TOTAL = frozenset({"total"})

Words = frozenset[str]


class _Offer(NamedTuple):
    """A fact, or with a `test` a question about it, under one of its names."""

    fact: Fact
    spelt: Words
    is_declared: bool
    test: str = ""


def guess(fields: Sequence[FormField], facts: Facts) -> dict[str, str]:
    """By field name, the key as a map would give it."""
    guesser = _Guesser(fields, facts)
    keys = {field.name: key for field in fields if (key := guesser.key_for(field))}
    # Beside other columns of its row, "Weapon 2" is the weapon's name and not the whole row.
    rows = {key.rpartition(".")[0] for key in keys.values()}
    for field in fields:
        key = keys.get(field.name, "")
        row = key if key in rows or field.is_multiline else f"{key}.1"
        if row in rows and facts.find(f"{row}.name"):
            keys[field.name] = f"{row}.name"
    return keys


class _Guesser:
    def __init__(self, fields: Sequence[FormField], facts: Facts) -> None:
        self._facts = facts
        self._offers: dict[Words, list[_Offer]] = defaultdict(list)
        offered = [pair for fact in facts.all.values() if fact.is_guessed for pair in _names(fact)]
        for name, offer in offered:
            words, _, spelt = wording(name)
            for each in (words, words | {"modifier"}) if offer.fact.is_signed else (words,):
                self._offers[each].append(offer._replace(spelt=spelt))
        self._known = vocabulary(name for name, _ in offered)
        # Fields that share a tooltip are the rows of a table, and are counted down the page.
        sharing = Counter((field.page, field.tooltip) for field in fields if field.tooltip)
        seen: Counter[tuple[int, str]] = Counter()
        self._row_tooltips = {}
        for field in fields:
            if sharing[place := (field.page, field.tooltip)] > 1:
                seen[place] += 1
                self._row_tooltips[field.name] = f"{_ASIDE.sub('', field.tooltip)} {seen[place]}"
        # The numbers that fields with the same words have: "Skill0" and "Skill1" start from 0.
        self._numbers: dict[tuple[bool, Words], set[int]] = defaultdict(set)
        for field in fields:
            tooltip = self._row_tooltips.get(field.name) or _ASIDE.sub("", field.tooltip)
            for is_tooltip, text in ((False, field.name), (True, tooltip)):
                words, numbers, _ = wording(text, self._known)
                self._numbers[is_tooltip, words].update(numbers)

    def key_for(self, field: FormField) -> str:
        """Empty if nothing fits, or if its name and its tooltip disagree."""
        name, tooltip = (wording(text, self._known) for text in (field.name, field.tooltip))
        by_name = self._key(field, name, False)
        if name.words == tooltip.words and name.numbers:  # "Name_2" is not helped by "Name"
            return by_name
        qualifiers = len(tooltip.words - name.words) if name.words < tooltip.words else 0
        by_name_alone = "" if 0 < qualifiers <= _MOST_QUALIFIERS else by_name
        if as_row := self._row_tooltips.get(field.name):
            return by_name_alone or self._key(field, wording(as_row, self._known), True)
        by_tooltip = self._key(field, tooltip, True) or self._key(
            field, wording(_ASIDE.sub("", field.tooltip), self._known), True
        )
        if by_name and by_tooltip:
            is_same = by_name.removesuffix(".name") == by_tooltip.removesuffix(".name")
            return by_name if is_same else ""
        return by_tooltip or by_name_alone

    def _key(self, field: FormField, said: Wording, is_tooltip: bool) -> str:
        if not said.words or len(said.numbers) > 1:
            return ""
        taken = self._numbers[is_tooltip, said.words]
        place = said.numbers[0] + (1 if 0 in taken else 0) if said.numbers else None
        for words in (said.words, said.words - _TOTAL):
            ranked = defaultdict(set)
            for offer in self._offers.get(words, ()):
                key, is_forced = _placed(offer, field, place, taken)
                if key:
                    ranked[is_forced, offer.spelt != said.spelt, not offer.is_declared].add(key)
            if ranked:
                best = ranked[min(ranked)]
                return best.pop() if len(best) == 1 else ""
        return ""


def _names(fact: Fact) -> Iterator[tuple[str, _Offer]]:
    own = fact.key.removeprefix(DERIVED).replace(ROW, "")
    yield own, _Offer(fact, frozenset(), False)
    for name in fact.names:
        yield name, _Offer(fact, frozenset(), True)
    if fact.is_column:
        return
    # A tick box may be named for one item: "Robust", "Talent: Robust", "Armor medium".
    for item in fact.items:
        for name in (item, *(f"{label} {item}" for label in (own, *fact.names))):
            yield name, _Offer(fact, frozenset(), False, f"={item}")
    if isinstance(fact.value, str) and fact.value[:1].isalpha() and len(fact.value) < 30:
        yield f"{own} {fact.value}", _Offer(fact, frozenset(), False, f"={fact.value}")
    if isinstance(fact.value, list):
        yield f"{own} name", _Offer(fact, frozenset(), False, ROW)


def _placed(
    offer: _Offer, field: FormField, place: int | None, taken: set[int]
) -> tuple[str, bool]:
    """The key for a field that has this number, and whether it had to gain or lose one to fit."""
    fact, is_alone = offer.fact, len(taken) <= 1 and place in (None, 1)
    if field.kind == "tick":
        if offer.test.startswith("=") or isinstance(fact.value, bool):
            return (fact.key + offer.test if is_alone else ""), False
        is_tally = fact.key.startswith("spent.") and place is not None
        return (f"{fact.key}>={place}" if is_tally else ""), False
    if offer.test.startswith("=") or (offer.test and fact.items != fact.value):
        return "", False
    if fact.is_column:
        if place is None:
            return ("" if taken & {0, 1} else fact.key.replace(ROW, "1")), True
        return fact.key.replace(ROW, str(place)), False
    if isinstance(fact.value, list):
        if field.is_multiline and is_alone:
            return fact.key, False
        if place is None:  # "Skill" before "Skill2" is the first of them
            return (f"{fact.key}.1" if 2 in taken and not taken & {0, 1} else fact.key), False
        return (fact.key if is_alone else f"{fact.key}.{place}"), False
    return (fact.key if place is None or is_alone else ""), place is not None
