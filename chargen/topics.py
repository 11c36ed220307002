"""Topics of `chargen rules` that every game has."""

from collections.abc import Mapping

from chargen.game import Topic
from sheets import Paragraph


def ruling_topics(rulings: Mapping[str, str]) -> list[Topic]:
    """A topic for each point that the project decided, and one for them all, marked as ours."""
    mark = "Our ruling, not the source's:"
    everything = [
        Paragraph("These are our rulings, where the source is silent or unclear."),
        *(Paragraph(text, lead=f"{point}:") for point, text in rulings.items()),
    ]
    return [
        Topic("Rulings", "Our rulings", everything),
        *(
            Topic(point, "Our rulings", [Paragraph(text, lead=mark)])
            for point, text in rulings.items()
        ),
    ]
