import pytest

from chargen.games.target20.rules.weapons import Weapon, is_weapon, read_weapon


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Katana", Weapon("Katana", "1d6", "close")),
        ("Fire axe (1d6)", Weapon("Fire axe", "1d6", "close")),
        ("Elbow spikes 1d6+1", Weapon("Elbow spikes", "1d6+1", "close")),
        ("Stun gun (1d6)", Weapon("Stun gun", "1d6", "close")),
        ("Dart gun [Threat 1D3]", Weapon("Dart gun", "1d3", "ranged")),
        ("AK-47 (ranged; 30 rounds)", Weapon("AK-47", "1d6", "firearm", 30)),
        (
            "Old Bess (firearm, 2d6, was Pa's)",
            Weapon("Old Bess", "2d6", "firearm", None, "was Pa's"),
        ),
        ("Rock (ranged 1d3)", Weapon("Rock", "1d3", "ranged")),
        ("Spear (2d6 thrown)", Weapon("Spear", "2d6", "ranged")),
        ("Saw (1d6 + 1 damage)", Weapon("Saw", "1d6+1", "close")),
        ("Brick (thrown) (d3)", Weapon("Brick", "1d3", "ranged")),
        ("Bomb (999999d6)", Weapon("Bomb", "1d6", "close", None, "999999d6")),
    ],
)
def test_a_weapon_is_read_from_its_name_and_brackets(text, weapon):
    assert read_weapon(text) == weapon


@pytest.mark.parametrize(
    "item", ["Rope (50)", "Camera (D90)", "Canon 5d3", "Food (1d6 days)", "Glue gun", "(", ""]
)
def test_gear_without_a_threat_is_no_weapon(item):
    assert not is_weapon(item)


@pytest.mark.parametrize(
    ("text", "name", "threat", "ammunition", "remarks"),
    [
        ("Knife (d4)", "Knife", "1d4", None, ""),
        ("Axe (1d6–1)", "Axe", "1d6-1", None, ""),
        ("Axe（1d8）", "Axe", "1d8", None, ""),
        ("Bow - 1d8", "Bow", "1d8", None, ""),
        ("Sling (1d3/ranged)", "Sling", "1d3", None, ""),
        ("Taser (1d3 nonlethal)", "Taser", "1d3", None, "nonlethal"),
        ("Sword (1d8 slashing)", "Sword", "1d8", None, "slashing"),
        ("Pistol (2d6; ammo 12)", "Pistol", "2d6", 12, ""),
        ("Shotgun (2d6, 2 rds)", "Shotgun", "2d6", 2, ""),
    ],
)
def test_dice_as_people_type_them_are_not_replaced_by_the_usual_threat(
    text, name, threat, ammunition, remarks
):
    weapon = read_weapon(text)
    assert (weapon.name, weapon.threat) == (name, threat)
    assert (weapon.ammunition, weapon.remarks) == (ammunition, remarks)
