"""A creature's card, and the lines that it shares with its entry in `chargen rules`."""

from collections.abc import Mapping, Sequence

from chargen.games.modern.book.entries import SAVES
from chargen.games.modern.creatures.block import StatBlock
from chargen.games.modern.creatures.model import Creature
from chargen.games.modern.creatures.notation import routines_text
from chargen.games.modern.pages import card as parts
from chargen.games.modern.pages.parts import notices, signed_list
from chargen.kit.d20 import ABILITIES
from chargen.kit.heads import CardHead, SharedLines
from chargen.text.english import listed, sentence_case
from sheets import Block, Card, Column, Field, Paragraph, Rule

_SHARES = {25: "a quarter of", 50: "half", 150: "half again as much", 200: "double"}


def card(creature: Creature) -> Card:
    block, npc = creature.figures, creature.npc
    assert npc is not None
    role = sentence_case(npc.role)
    if creature.template and creature.template not in creature.name:
        role = f"{role} ({creature.template.lower()})"
    # A name that only repeats the role leaves the line under it free for the size and type.
    is_plain = creature.name.startswith((block.name, role)) and block.species != ""
    subtitle = kind_text(block) if is_plain else role
    figures: list[int | str] = [
        block.hit_points,
        creature.state.damage or "",
        block.defense,
        f"{block.initiative:+}",
        *(f"{block.saves[save]:+}" for save in SAVES),
    ]
    kind = [] if is_plain else [kind_text(block)]
    lead = ", ".join(
        filter(None, [*kind, creature.classes_text, block.form and f"{block.form} form"])
    )
    forms = {creature.base.form: creature.base, **creature.base.forms}
    lines = {
        **fighting_lines(block),
        **form_lines(creature.block, forms),
        **{name: line for name, line in block.lines().items() if line},
        **own_lines(block),
        "Spells": parts.spells_text(creature)
        if creature.prepared or creature.progress.features
        else "",
        "Wounds": ", ".join(f"{place} {n}" for place, n in creature.state.wounds.items()),
    }
    traits = {"Look": creature.details.look, "Wants": npc.wants, "Hides": npc.hides}
    fields: list[Block] = [
        Field(label, text, label.lower(), parts.TEXT, "beside", 27)
        for label, text in traits.items()
        if text
    ]
    blocks = [
        CardHead(creature.name, subtitle, "", ("CR", creature.challenge_rating, ""), parts.FACE),
        *notices(creature, creature.state.effects),
        parts.figure_boxes(figures),
        parts.score_row([block.scores.get(ability, "–") for ability in ABILITIES]),
        Column(
            [
                Paragraph(
                    vitals(block, creature.action_points_left),
                    parts.TEXT,
                    lead and f"{sentence_case(lead)}.",
                ),
                *(Paragraph(text, parts.TEXT, name) for name, text in lines.items() if text),
            ],
            gap=1,
        ),
        *([Rule(), Column(fields, gap=1)] if fields else []),
        SharedLines(27, parts.TEXT),
        parts.note_lines(creature.notes),
    ]
    return Card(creature.name, subtitle, blocks, parts.FOOTER, npc.number)


def kind_text(block: StatBlock) -> str:
    return f"{block.size} {block.type}"


def vitals(block: StatBlock, action_points: int) -> str:
    facts = [
        f"Touch {block.touch_defense}",
        f"flat-footed {block.flat_footed_defense}",
        f"massive {block.massive_damage}" if block.massive_damage else "",
        f"HD {block.hit_dice_text}",
        f"base attack {block.base_attack:+}",
        "" if block.grapple is None else f"grapple {block.grapple:+}",
        "" if block.space == "5" else f"space {block.space} ft.",
        "" if block.reach == "5 ft." else f"reach {block.reach}",
        f"action points {action_points}" if block.action_points else "",
        f"speed {block.speed}",
    ]
    return ", ".join(filter(None, facts)).removesuffix(".") + "."


def fighting_lines(block: StatBlock) -> dict[str, str]:
    """A full attack is shown where it is more than a single one."""
    alone = [r for r in block.full_attack if len(r) == 1 == r[0].number == len(r[0].bonuses or "1")]
    singles = {routine[0].title: routine for routine in (*reversed(alone), *block.attack)}
    order = dict.fromkeys(routine[0].title for routine in (*block.attack, *alone))
    attack = [singles[title] for title in order]
    return {
        "Attack": routines_text(attack),
        "Full attack": routines_text([r for r in block.full_attack if r not in attack]),
        "Defenses": sentence_case("; ".join(_defenses(block))),
        "Immune": ", ".join(block.all_immunities),
    }


def _defenses(block: StatBlock) -> list[str]:
    by_share: dict[int, list[str]] = {}
    for kind, percent in block.damage_taken.items():
        by_share.setdefault(percent, []).append(kind)
    bar = f", but not {listed(block.lasting_damage, 'or')}" if block.lasting_damage else ""
    regeneration = (
        f"regeneration {block.regeneration}: only massive damage counts, and heals{bar}, "
        "which always count"
        if bar
        else f"regeneration {block.regeneration}: only massive damage counts, and heals"
    )
    texts = [
        *(f"damage reduction {n}/{by}" for by, n in block.damage_reduction.items()),
        *(f"{energy} resistance {n}" for energy, n in block.resistances.items()),
        *(
            f"takes {_SHARES.get(percent, f'{percent}%')} from {listed(kinds, 'or')}"
            for percent, kinds in by_share.items()
        ),
        f"spell resistance {block.spell_resistance}" if block.spell_resistance else "",
        f"fast healing {block.fast_healing}" if block.fast_healing else "",
        regeneration if block.regeneration else "",
    ]
    return [text for text in texts if text]


def own_lines(block: StatBlock, *, is_whole: bool = False) -> dict[str, str]:
    """Its senses, skills and belongings. A card leaves out the feats that its figures tell."""
    bare = [name for name, line in block.lines().items() if not line]
    notes = block.skill_notes
    skills = ", ".join(
        f"{name} {total:+}{f' ({notes[name]})' if name in notes else ''}"
        for name, total in block.skills.items()
    )
    told = ("Weapon Finesse", "Weapon Focus", "Simple Weapons", "Archaic Weapons", "Armor Prof")
    feats = [feat for feat in block.feats if is_whole or not feat.startswith(told)]
    return {
        "Also": ", ".join(bare),
        "Senses": ", ".join(block.senses),
        "Skills": skills if is_whole else skills.replace("Knowledge", "Kn."),
        "Feats": ", ".join(feats if is_whole else (f.replace(" Proficiency", "") for f in feats)),
        "Talents": ", ".join(block.talents),
        "Gear": ", ".join(block.gear),
        "Allegiances": ", ".join(block.allegiances),
    }


def form_lines(shown: StatBlock, forms: Mapping[str, StatBlock]) -> dict[str, str]:
    """How each other form differs from the one that is shown. Forms that are alike share a line."""
    alike: dict[str, list[str]] = {}
    for name, form in forms.items():
        if text := _differences(shown, form):
            alike.setdefault(text, []).append(name)
    return {f"{sentence_case(listed(names, 'or'))} form": text for text, names in alike.items()}


def _differences(shown: StatBlock, form: StatBlock) -> str:
    def facts(block: StatBlock) -> Sequence[str]:
        return [
            block.size,
            f"HP {block.hit_points}",
            f"Def {block.defense} (touch {block.touch_defense}, flat {block.flat_footed_defense})",
            f"Init {block.initiative:+}",
            *(signed_list({save.title(): total}) for save, total in block.saves.items()),
            f"massive {block.massive_damage}",
            f"grapple {block.grapple or 0:+}",
            f"speed {block.speed}",
            *(f"{ability} {score}" for ability, score in block.scores.items()),
            routines_text(block.full_attack),
            "; ".join(_defenses(block)) or "no damage reduction",
            *block.senses,
        ]

    known = facts(shown)
    gained = [
        f"{name}: {line}" for name, line in form.lines().items() if name not in shown.qualities
    ]
    changed = ", ".join(fact for fact in facts(form) if fact not in known)
    return " ".join([changed.removesuffix(".") + ".", *gained]) if changed else ""
