"""The Local Damage page: the body, its wound tracks, the charts and the effects."""

from collections.abc import Mapping

from chargen.games.modern.pages.body import body_figure
from chargen.games.modern.pages.parts import GAP, rules_text, section
from chargen.games.modern.rules import wounds
from chargen.text.english import sentence_case
from sheets import NOTE, SMALL, Block, Column, Field, OnPaper, Paragraph, Row, Space, Table, Track

_BOXES, _MOST_BOXES = 30, 60
_BESIDE = (
    ("head", "right shoulder", "lungs", "right arm", "hips", "right hand", "right leg"),
    ("left shoulder", "heart", "left arm", "stomach", "left hand", "left leg"),
)
_REMARKS = {
    "head": "×4",
    "heart": "×5",
    "lungs": "over 5: fatigued",
    "stomach": "over 10: bleeding",
    "hand": "each 5: -5 on skills",
    **dict.fromkeys(("arm", "shoulder"), "each 5: -2 attack"),
    **dict.fromkeys(("leg", "hips"), "each 5: -2 Defense, -20 ft."),
}
HOW_TO_USE = {
    "Counting": "Wounds are lost hit points too. Left and right add together for each 5.",
    "Saves": "Fortitude, DC 15 + the damage over 10.",
    "Critical hits": "Multipliers add: ×2 to the head is ×5.",
    "Healing": "Comes off the wound that you name, or else the largest.",
}
_CREDIT = Paragraph(
    "Local Damage is a variant rule from dandwiki.com, here in our own words.", NOTE
)


def local_damage_page(standing: Mapping[str, int]) -> list[Block]:
    right, left = (Column([_track(place, standing) for place in side], gap=24) for side in _BESIDE)
    diagram = Row([right, body_figure(standing), left], (165, 200, 165), 8, "bottom")
    listed = (
        Table(("Location", "Damage"), list(standing.items())) if standing else Paragraph("None.")
    )
    effects = section("Effects", "", *rules_text(wounds.EFFECTS))
    return [
        section(
            "Wounds",
            "a box a point · bold numbers are the first d20, light ones the torso's",
            OnPaper(diagram, listed),
            gap=8,
        ),
        Row(charts(), gap=GAP),
        Row([effects, section("In play", "", *rules_text(HOW_TO_USE))], (349, 171), GAP),
        Space(stretch=True),
        _CREDIT,
    ]


def charts() -> list[Block]:
    def chart(title: str, note: str, header: str, rows: Mapping[str, str]) -> Block:
        cells = [(sentence_case(place), figure) for place, figure in rows.items()]
        return section(
            title, note, Table(("Location", header), cells, (3, 2), "lc", SMALL, padding=0.8)
        )

    def faces(table: Mapping[str, range]) -> dict[str, str]:
        return {place: wounds.faces_text(hits) for place, hits in table.items()}

    called = {place: str(penalty) for place, penalty in wounds.CALLED_SHOTS.items()}
    return [
        chart("Hit location", "", "d20", faces(wounds.BODY_CHART)),
        chart("Torso", "roll again", "d20", faces(wounds.TORSO_CHART)),
        chart("Called shots", "", "Attack", called),
    ]


def _track(place: str, standing: Mapping[str, int]) -> Block:
    """A wound too great for boxes is written as a number."""
    damage, key = standing.get(place, 0), wounds.wound_key(place)
    label, note = sentence_case(place), _REMARKS[wounds.part_of(place)]
    if damage > _MOST_BOXES:
        return Field(label, damage, key, label_at="above", note=note)
    track = Track(_BOXES if damage <= _BOXES else _MOST_BOXES, damage, key, size=8.2)
    return Field(label, track, label_at="above", note=note)
