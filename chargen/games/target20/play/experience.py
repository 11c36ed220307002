"""The verb xp."""

from chargen.engine.flags import Flag
from chargen.engine.game import Action
from chargen.errors import CallError
from chargen.games.target20.core import LEVELS, danger_xp, level_for_xp
from chargen.games.target20.hero import Hero
from chargen.games.target20.hero_rules import MOST_XP
from chargen.games.target20.play.actors import ActorTurn

DEATH_SOLVED = 100
EACH_PARTY = 50
MOST_FOR_MISSING = 1000


def award(
    turn: ActorTurn,
    points: int = 0,
    death: bool = False,
    missing: int = 0,
    danger: tuple[int, ...] = (),
) -> None:
    parts = [(points, "")] if points else []
    parts += [(DEATH_SOLVED, " for a death solved")] * death
    if missing:
        parts.append((min(EACH_PARTY * missing, MOST_FOR_MISSING), " for a disappearance or theft"))
    parts += [(danger_xp(level), f" for a danger of level {level}") for level in danger]
    if not parts:
        raise CallError("Give a number of XP, or --death, --missing PARTIES or --danger LEVEL.")
    hero = turn.model
    if not isinstance(hero, Hero) or hero.status == "dead":
        turn.say(f"{hero.name} gains no XP, being {hero.status or 'an NPC'}.")
        return
    gained = sum(xp for xp, _ in parts)
    total = hero.xp + gained
    turn.set({"xp": total})
    shown = " + ".join(f"{xp:,}{reason}" for xp, reason in parts)
    turn.say(f"{hero.name}: {hero.xp:,} + {shown} = {total:,} XP.", gained=gained, xp=total)
    if (due := level_for_xp(total)) > hero.level:
        turn.say(f"Level {due} is due: run {turn.command('level-up')}.", level_due=due)


XP = Action(
    "xp",
    "Award experience. Every hero gets the whole award.",
    award,
    (
        Flag("POINTS", "A number of XP.", range(1, MOST_XP + 1)),
        Flag("--death", f"A death was solved: {DEATH_SOLVED} XP.", bool),
        Flag(
            "--missing",
            f"A disappearance or theft was solved: {EACH_PARTY} XP a concerned party.",
            range(1, 1_000_000),
            metavar="PARTIES",
        ),
        Flag("--danger", "A danger was braved; may repeat.", LEVELS, many=True, metavar="LEVEL"),
    ),
    "xp --death --danger 2",
    party=True,
)
