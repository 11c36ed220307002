"""What shared code adds to the page that a game makes of a character."""

from chargen.engine.character import Character
from chargen.engine.layout import Layout
from chargen.engine.persona import Persona
from chargen.kit.faces import picture_of
from chargen.kit.heads import Trim
from chargen.text.english import sentence_case


def trim_of(character: Character, layout: Layout) -> Trim:
    persona = character.persona
    image = None if layout.no_faces else picture_of(character)
    lines = (("Cover", sentence_case(persona.cover)),) if persona.cover else ()
    caption = caption_of(persona) if layout.backs else ""
    return Trim(image, persona.gender, persona.age, persona.byline, caption, lines)


def caption_of(persona: Persona) -> str:
    """'Trawler skipper, about 40': what a stranger would take them for."""
    return sentence_case(", ".join(filter(None, [persona.public_role, persona.apparent_age])))
