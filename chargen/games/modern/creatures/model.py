"""A creature: a character whose figures come from a stat block.

Where the game works out a person's attacks and skills by a function, the creature's own is
registered here, so that the verbs need not tell the two apart.
"""

import re
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from chargen.errors import CannotActError
from chargen.games.modern.book.entries import SAVES, Size, Skill
from chargen.games.modern.book.equipment import Weapon
from chargen.games.modern.creatures import changes
from chargen.games.modern.creatures.block import StatBlock
from chargen.games.modern.creatures.weapons import attack_of
from chargen.games.modern.model import attacks as arms
from chargen.games.modern.model import skills, strikes
from chargen.games.modern.model.attacks import Attack
from chargen.games.modern.model.hero import DEAD_AT, Hero, Parts
from chargen.games.modern.rules.toughness import ENERGIES, WEAPON_TYPES, Toughness
from chargen.kit.d20 import ABILITIES
from chargen.text.matching import fold


@dataclass(kw_only=True)
class Creature(Hero):
    """`block` is its present form, and `base` the form that the others are told apart from.

    `lasting_damage` is the part of its damage that regeneration does not mend.
    """

    block: StatBlock
    base: StatBlock
    template: str = ""
    variety: str = ""
    lasting_damage: int = 0

    @classmethod
    def of(cls, person: Hero, **own: Any) -> Self:
        """The creature that has a person's name, levels, gear and state."""
        return cls(**{field.name: getattr(person, field.name) for field in fields(Hero)} | own)

    @cached_property
    def figures(self) -> StatBlock:
        """The block as its wounds leave it."""
        penalties, block = self.penalties, self.block
        if penalties.fatigued:
            tired = {a: max(1, n - 2) for a, n in block.scores.items() if a in ("STR", "DEX")}
            block = changes.with_body(self.book, block, {**block.scores, **tired})
        block = changes.each_strike(block, lambda strike: changes.moved(strike, penalties.attack))
        return replace(
            changes.with_speed(block, penalties.speed),
            defense=block.defense + penalties.defense,
            touch_defense=block.touch_defense + penalties.defense,
            flat_footed_defense=block.flat_footed_defense + penalties.defense,
        )

    @property
    def size(self) -> Size:
        own = self.block.size_rules
        return super().size._replace(
            attack=own.modifier, defense=own.modifier, grapple=own.grapple, hide=own.hide
        )

    @property
    def classes_text(self) -> str:
        return ", ".join(f"{name} {level}" for name, level in self.block.classes.items())

    @property
    def challenge_rating(self) -> str:
        return str(self.block.cr)

    @cached_property
    def scores(self) -> dict[str, int]:
        """An ability that it lacks counts as 10, which has no modifier."""
        return {ability: self.figures.scores.get(ability, 10) for ability in ABILITIES}

    def modifier(self, ability: str) -> int:
        return self.figures.modifier(ability)

    @cached_property
    def hit_points(self) -> int:
        return self.block.hit_points

    @property
    def condition(self) -> str:
        block, left = self.block, self.hit_points_left
        if left > 0 or self.state.status == "dead":
            return super().condition
        if "Gaseous form" in block.qualities:
            return "fleeing as mist"
        if block.type_rules.is_unliving:
            return "dead"
        if block.regeneration and self.hit_points - self.lasting_damage > DEAD_AT:
            return "unconscious" if left else "disabled"
        return "" if "Ferocity" in block.qualities and left > DEAD_AT else super().condition

    @property
    def massive_damage(self) -> int:
        return self.block.massive_damage or 0

    @property
    def initiative(self) -> int:
        return self.figures.initiative

    @property
    def speed(self) -> int:
        return self.figures.land_speed

    @property
    def reach(self) -> int:
        """That of its longest limb."""
        return max(map(int, re.findall(r"\d+", self.block.reach)), default=0)

    @property
    def is_person(self) -> bool:
        return self.block.type == "humanoid" and super().is_person

    @property
    def is_undead(self) -> bool:
        return self.block.type == "undead"

    @property
    def reputation(self) -> int:
        return self.block.reputation

    @property
    def action_points(self) -> int:
        return self.block.action_points

    def save_parts(self, save: str) -> Parts:
        ability = self.modifier(SAVES[save])
        return {"base": self.figures.saves[save] - ability, SAVES[save]: ability, "other": 0}

    @property
    def defense(self) -> int:
        return self.figures.defense

    @property
    def touch_defense(self) -> int:
        return self.figures.touch_defense

    @property
    def flat_footed_defense(self) -> int:
        return self.figures.flat_footed_defense

    @property
    def resistances(self) -> dict[str, int]:
        return dict(self.block.resistances)

    @property
    def damage_reduction(self) -> dict[str, int]:
        return dict(self.block.damage_reduction)

    @property
    def spell_resistance(self) -> int:
        return self.block.spell_resistance

    @property
    def lacks(self) -> list[str]:
        abilities = [ability for ability in ABILITIES if ability not in self.block.scores]
        # A person under a template still has a purse, unless it took their mind and their levels.
        has_purse = self.occupation and self.level
        others = {"Grapple": self.block.grapple is not None, "Wealth": has_purse}
        return abilities + [name for name, has in others.items() if not has]

    @property
    def toughness(self) -> Toughness:
        block = self.block
        immunities = block.all_immunities
        harmless = [kind for kind in immunities if kind in (*ENERGIES, *WEAPON_TYPES)]
        is_inert = block.type == "construct" or (
            block.type == "undead" and "INT" not in block.scores
        )
        is_hardy = block.type == "vermin" or "Resistance to massive damage" in block.qualities
        return Toughness(
            immunities,
            {**block.damage_taken, **dict.fromkeys(harmless, 0)},
            massive_save=5 if is_hardy else 0,
            is_incorporeal="Incorporeal" in block.qualities,
            heals_by_rest=not is_inert,
            fast_healing=block.fast_healing,
            regeneration=block.regeneration,
            lasting_kinds=block.lasting_damage,
            lasting_damage=self.lasting_damage,
            healed_by=block.healed_by,
            has_one_action="One action" in block.qualities,
        )


@arms.attacks.register
def _attacks(creature: Creature) -> list[Attack]:
    """Each weapon as it strikes alone, with the further swings that a full attack gives it."""
    block = creature.figures
    leads = {first.title: first for first, *_ in reversed(block.full_attack)}
    found: dict[str, Attack] = {}
    for strike in block.strikes:
        lead = leads.get(strike.title, strike)
        if lead.bonuses[:1] == strike.bonuses[:1]:
            strike = strike._replace(bonuses=lead.bonuses)
        found.setdefault(fold(strike.title), attack_of(creature, creature.block, strike))
    return list(found.values())


@arms.attack_with.register
def _attack_with(
    creature: Creature, weapon: Weapon, thrown: bool = False, off_hand: bool = False
) -> Attack:
    attack = next(each for each in _attacks(creature) if fold(each.name) == fold(weapon.name))
    aim = creature.modifier("DEX") - creature.modifier("STR") if thrown else 0
    return attack._replace(bonuses=[bonus + aim for bonus in attack.bonuses])


@strikes.swings.register
def _swings(
    creature: Creature, main: Attack, second: Attack | None, is_full: bool
) -> list[tuple[Attack, Parts]]:
    """A full attack is the printed one that has the weapon, and for choice begins with it."""
    if second:
        raise CannotActError(f"{creature.name} fights as its stat block says; use --full.")
    routines = [
        routine
        for routine in creature.figures.full_attack
        if any(fold(strike.title) == fold(main.name) for strike in routine)
    ]
    if not (is_full and routines):
        return [(main, {"attack": main.bonuses[0]})]
    routine = min(routines, key=lambda routine: fold(routine[0].title) != fold(main.name))
    made = [
        attack_of(creature, creature.block, strike)
        for strike in routine
        for _ in range(strike.number)
    ]
    return [(attack, {"attack": bonus}) for attack in made for bonus in attack.bonuses]


@arms.grapple_parts.register
def _grapple_parts(creature: Creature) -> Parts:
    return {"grapple": creature.figures.grapple or 0, "wounds": creature.penalties.attack}


@skills.can_use.register
def _can_use(creature: Creature, skill: Skill) -> bool:
    return skill.name in creature.block.skills or not skill.trained_only


@skills.skill_parts.register
def _skill_parts(creature: Creature, skill: Skill) -> Parts:
    wounds = creature.penalties.hand_skills if skill.hands else 0
    return {"skill": creature.figures.skill(skill), "wounds": wounds}
