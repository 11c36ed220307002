"""Which key a field is taken to ask for."""

import pytest

import chargen
from chargen.output.onto.facts import Facts
from chargen.output.onto.guessing import guess
from sheets.pdf.backend.foreign import ForeignForm
from tests.foreign_forms import area, form, text, tick


def keys_for(*fields, game="target20", **answers):
    hero = chargen.make_hero(answers, game=game, seed=1)
    return guess(ForeignForm(form(*fields)).fields, Facts(hero))


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (
            "target20",
            {
                "Character Name": "name",
                "CHARACTERNAME": "name",
                "topmostSubform[0].Page1[0].txtName[0]": "name",
                "Player's name": "player",
                "dex_score": "stats.DEX",
                "Dextérity": "stats.DEX",
                "abilities.wis": "stats.WIS",
                "STR current": "derived.stats_left.STR",
                "Experience Points": "xp",
                "lvl": "level",
                "SkillBonus": "derived.skill_bonus",
                "Skill1": "skills.1",
                "Skill2": "skills.2",
                "TalentRow9": "talents.9",
                "TalentRow10": "talents.10",
                "Inventory": "gear",
            },
        ),
        (
            "modern",
            {
                "STR": "derived.scores.STR",
                "STRmod": "derived.modifiers.STR",
                "HPMax": "derived.hit_points",
                "hp_current": "derived.hit_points_left",
                "BAB": "derived.base_attack",
                "Reflex Saving Throw": "derived.saves.ref",
                "Fortitude base save": "derived.base_saves.fort",
                "ClassLevel": "derived.class_and_level",
                "SleightofHand": "derived.skills.Sleight of Hand",
                "Spot ranks": "derived.ranks.Spot",
                "Listen Total": "derived.skills.Listen",
                "Feats": "derived.feats",
                "Wpn Name": "derived.weapons.1.name",
                "Wpn Name 2": "derived.weapons.2.name",
                "Wpn2 AtkBonus ": "derived.weapons.2.attack",
            },
        ),
        (
            "makeover",
            {
                "Class": "classes",
                "Will Defence": "derived.defenses.will",
                "Damage Threshold": "derived.defenses.threshold",
                "Stealth": "derived.skills.Stealth",
                "Stealth dice": "derived.skill_dice.Stealth",
            },
        ),
        (
            "reigns",
            {
                "Class": "derived.class",
                "AC": "derived.defense",
                "Knowledge (Arcana)": "derived.skills.Knowledge (Arcana)",
                "Favoured skills": "favored",
                "Feats": "derived.feats",
                "Weapon 1": "derived.weapons.1.name",
                "Damage 1": "derived.weapons.1.damage",
            },
        ),
    ],
)
def test_names_in_any_spelling(game, expected):
    assert keys_for(*expected, game=game) == expected


def test_a_tooltip_speaks_for_a_field_with_no_name_to_go_by():
    tooltips = {"Text7": "Level", "Text8": "Enter your Charisma here (1-6)", "Text9": "Luck"}
    fields = [text(name, tooltip=tooltip) for name, tooltip in tooltips.items()]
    assert keys_for(*fields) == {"Text7": "level", "Text8": "stats.CHA"}


@pytest.mark.parametrize(
    "fields",
    [
        ["Text7", "Chain", "Vehicle.Name", "Spell level", "Temp STR", "STR check", "Skill 1 2"],
        ["Name 1", "Name 2", "Level_2"],
        [text("Name", tooltip="Name of your horse"), text("STR", tooltip="Dexterity")],
        [text("Text1", tooltip="Name"), text("Text2", tooltip="Name")],
        [tick("Level"), tick("Check Box 3"), tick("Nerve 1")],
    ],
)
def test_a_doubtful_field_is_left_alone(fields):
    assert keys_for(*fields) == {}


@pytest.mark.parametrize(
    "fields",
    [
        ["Skill.0", "Skill.1"],
        ["Skill", "Skill_2"],
        ["form1[0].Skill[0]", "form1[0].Skill[1]"],
        [text("Text5", tooltip="Skill"), text("Text3", tooltip="Skill")],
    ],
)
def test_rows_are_counted_as_the_form_counts_them(fields):
    assert list(keys_for(*fields).values()) == ["skills.1", "skills.2"]


def test_one_large_field_takes_the_whole_list_and_a_box_its_own_item():
    fields = area("Skills 1"), tick("cb_sharpshooter"), tick("Talent: Sharp-shooter")
    keys = keys_for(*fields, talents=["Sharp-shooter"], level=1)
    assert list(keys.values()) == ["skills", "talents=Sharp-shooter", "talents=Sharp-shooter"]
