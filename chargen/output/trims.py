"""What shared code adds to the page that a game makes of a character."""

from chargen.engine.character import Character
from chargen.engine.layout import Layout
from chargen.kit.faces import picture_of
from chargen.kit.heads import Trim


def trim_of(character: Character, layout: Layout) -> Trim:
    persona = character.persona
    image = None if layout.no_faces else picture_of(character)
    return Trim(image, persona.gender, persona.age, persona.byline)
