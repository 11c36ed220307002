"""From who a character is to the few facts that a face may follow."""

from functools import lru_cache

from chargen.engine.persona import WOMAN, Persona
from chargen.kit.faces.draws import Sitter
from chargen.kit.people import People

_YEAR_OF_FANTASY = 1400


def sitter_for(persona: Persona, people: People) -> Sitter:
    """The role, the want and the secret are left behind here."""
    if people.is_our_world:
        origin, year = _origin(persona.name, people), people.setting.year
    else:
        origin, year = "", _YEAR_OF_FANTASY
    return Sitter(persona.standard_gender, persona.age, persona.look, origin, year)


def _origin(name: str, people: People) -> str:
    """The tradition that has both ends of the name, or else the place of the cast."""
    words, titles = name.split() or [""], _titles_by_word(people)
    shared = titles.get(words[0], set()) & titles.get(words[-1], set())
    return min(shared) if shared else people.setting.place


@lru_cache(maxsize=8)
def _titles_by_word(people: People) -> dict[str, set[str]]:
    titles: dict[str, set[str]] = {}
    for title, tradition in people.traditions.items():
        names = [*(given for given, _ in tradition.genders()), *tradition.family]
        if tradition.feminine:
            names += [tradition.borne_by(WOMAN, surname) for surname in tradition.family]
        for word in " ".join(names).split():
            titles.setdefault(word, set()).add(title)
    return titles
