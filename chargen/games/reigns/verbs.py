"""The verbs of `chargen play`: check, hurt and heal."""

from typing import Annotated, NoReturn

from chargen.dice.notation import as_dice_text
from chargen.engine.actions import Verb
from chargen.engine.flags import Flag, Options
from chargen.engine.turn import Turn
from chargen.errors import CallError, CannotActError
from chargen.games.reigns.model import Person
from chargen.games.reigns.rules.core import LEVELS, SAVES, usual_dc
from chargen.kit.d20 import ABILITIES, modifier
from chargen.kit.verbs import added, verdict
from chargen.text.english import counted, quoted
from chargen.text.matching import hint, match

DC = Flag("--dc", "The DC, or a foe's Defense, in place of the usual DC.", range(100), metavar="N")
PARTY_LEVEL = Flag(
    "--party-level", "The party's average level, which sets the usual DC.", LEVELS, metavar="N"
)
BONUS = Flag(
    "--bonus", "Added to the roll; may be negative.", range(-50, 100), metavar="N", combine=sum
)

_FIGURES = {"melee": "melee", "ranged": "ranged"} | {
    name: save for save, title in SAVES.items() for name in (title, save)
}


class CheckOptions(Options):
    what: Annotated[
        str, Flag("WHAT", "A skill, a save, an ability, melee or ranged.", required=True)
    ]
    dc: Annotated[int | None, DC] = None
    party_level: Annotated[int | None, PARTY_LEVEL] = None
    bonus: Annotated[int, BONUS] = 0


def check(turn: Turn[Person], options: CheckOptions) -> None:
    dc = options.dc
    person = turn.model
    name, parts = _bonuses(person, options.what)
    if dc is None:
        if name in ("melee", "ranged"):
            raise CallError("An attack needs the foe's Defense; give it as --dc.")
        dc = usual_dc([options.party_level] if options.party_level else _party_levels(turn))
    is_save = name in SAVES.values()
    if person.status == "dead" or (person.status and not is_save):
        _refuse(turn)
    die = turn.dice.die(20)
    parts |= {"bonus": options.bonus}
    total = die + sum(parts.values())
    turn.say(
        f"{person.name}, {name}: d20 {die}{added(parts)} = {total} against DC {dc}. "
        f"{verdict(total >= dc)}.",
        dice=[die],
        total=total,
        dc=dc,
        success=total >= dc,
    )


class HurtOptions(Options):
    damage: Annotated[str, Flag("DAMAGE", "A number or dice.", as_dice_text, required=True)]
    ignore_armor: Annotated[
        bool, Flag("--ignore-armor", "Armor does not help, as against poison.", bool)
    ] = False


def hurt(turn: Turn[Person], options: HurtOptions) -> None:
    person = turn.model
    if person.status == "dead":
        _refuse(turn)
    dealt = _amount(turn, "Damage", options.damage)
    stopped = 0 if options.ignore_armor else min(dealt, person.damage_reduction)
    lost = min(dealt - stopped, person.hit_points_left)
    if stopped:
        turn.say(f"Armor stops {stopped}.")
    turn.facts.update(damage=dealt, stopped=stopped, lost=lost)
    _change_hit_points(turn, "loses", -lost)
    if not turn.model.hit_points_left:
        turn.set({"status": "incapacitated"})
        turn.say(f"{person.name} is incapacitated.", status="incapacitated")


class HealOptions(Options):
    amount: Annotated[str | None, Flag("AMOUNT", "A number or dice.", as_dice_text)] = None
    full: Annotated[bool, Flag("--full", "Regain them all.", bool)] = False


def heal(turn: Turn[Person], options: HealOptions) -> None:
    person = turn.model
    if options.full == (options.amount is not None):
        raise CallError("Give either an amount, such as 5 or 1d8+2, or --full.")
    if person.status == "dead":
        _refuse(turn)
    offered = person.damage if options.amount is None else _amount(turn, "Healing", options.amount)
    turn.facts["healed"] = healed = min(offered, person.damage)
    _change_hit_points(turn, "regains", healed)
    if person.status and healed:
        turn.set({"status": None})
        turn.say(f"{person.name} can act again.", status=None)


def _bonuses(person: Person, what: str) -> tuple[str, dict[str, int]]:
    """The proper name of what is checked, and each part of its bonus."""
    book = person.book
    if skill := match(what, person.skills) or book.skill(what):
        line = person.skill(skill)
        key = book.key_ability(skill)
        return skill, {"ranks": line.ranks, "favored": line.favored, key: line.ability}
    if stat := match(what, ABILITIES):
        return stat, {stat: modifier(person.stats[stat])}
    if figure := _FIGURES.get(match(what, _FIGURES) or ""):
        key = book.key_abilities[figure]
        ability = modifier(person.stats[key])
        return SAVES.get(figure, figure), {"base": person.bonus(figure) - ability, key: ability}
    advice = (
        hint(what, [*person.skills, *ABILITIES, *_FIGURES]) or f"; try {next(iter(book.skills))}"
    )
    raise CallError(f"{quoted(what)} is no skill, save, ability, melee or ranged{advice}")


def _party_levels(turn: Turn[Person]) -> list[int]:
    """The heroes who make this check together; NPCs count only where there is no hero."""
    present = [one for one in (turn.model, *turn.party) if isinstance(one, Person)]
    return [one.level for one in present if not one.is_npc] or [one.level for one in present]


def _refuse(turn: Turn[Person]) -> NoReturn:
    """For one who is dead or incapacitated."""
    person = turn.model
    turn.facts["status"] = person.status
    cure = "undo" if person.status == "dead" else "heal"
    raise CannotActError(
        f"{person.name} is {person.status}. "
        f"Use the verb {cure}, or `chargen edit FILE --set status=`."
    )


def _amount(turn: Turn[Person], title: str, dice: str) -> int:
    roll = turn.dice.roll(dice)
    if roll.faces:
        turn.say(f"{title} {roll}.")
    elif roll.total < 0:
        raise CallError(f"{title} cannot be negative.")
    return max(0, roll.total)


def _change_hit_points(turn: Turn[Person], verb: str, change: int) -> None:
    turn.set({"spent.hit_points": turn.model.damage - change})
    person = turn.model
    turn.say(
        f"{person.name} {verb} {counted(abs(change), 'hit point')}, "
        f"and has {person.hit_points_left} of {person.hit_points}.",
        hit_points_left=person.hit_points_left,
    )


VERBS = (
    Verb(
        "check",
        "Roll d20 against the usual DC: 15 + half the party's average level.",
        CheckOptions,
        check,
        example="check Senses --party-level 4",
        party=True,
    ),
    Verb(
        "hurt",
        "Take damage, less the armor's reduction.",
        HurtOptions,
        hurt,
        example="hurt 1d8+2",
        party=True,
    ),
    Verb(
        "heal",
        "Regain hit points, up to the maximum.",
        HealOptions,
        heal,
        example="heal 1d6",
        party=True,
    ),
)
