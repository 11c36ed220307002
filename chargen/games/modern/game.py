"""d20 Modern, as the shared code sees it."""

from functools import partial

from chargen.engine.flags import Flag
from chargen.engine.game import LEVEL, STATS, TO_LEVEL, XP, Game, Keys, Kind
from chargen.games.modern import chances
from chargen.games.modern.asking.build import build_hero, build_npc
from chargen.games.modern.figures import report
from chargen.games.modern.pages.card import blank_card, card
from chargen.games.modern.pages.reference import reference
from chargen.games.modern.pages.sheet import blank_sheet, hero_sheet
from chargen.games.modern.planning.advance import advance
from chargen.games.modern.planning.planner import plan
from chargen.games.modern.play import VERBS
from chargen.games.modern.rules.levels import LEVELS
from chargen.games.modern.tables.house import HOUSE_SHAPE, house_used, open_book
from chargen.games.modern.topics import topics

_CLASS = Flag("--class", "Classes, in the order taken.", metavar='"Fast 3, Gunslinger 2"')
_LOCAL_DAMAGE = Flag("--local-damage", "Add the Local Damage page.", bool, key="local_damage")
_FLAGS = (
    Flag("--race", "The race, such as Elf.", key="race", metavar="NAME"),
    Flag("--occupation", "The starting occupation.", key="occupation", metavar="NAME"),
    _CLASS,
    Flag("--feat", 'A feat, such as "Weapon Focus (Uzi)"; may repeat.', many=True, metavar="NAME"),
    Flag("--talent", "A talent; may repeat.", many=True, metavar="NAME"),
    STATS._replace(help="Final scores, after race and increases.", key="", metavar="STR=15,DEX=14"),
    Flag("--age", "Age in years.", int, key="age", metavar="N"),
    Flag(
        "--gear",
        "An item owned without buying it; may repeat.",
        key="gear",
        many=True,
        metavar="ITEM",
    ),
    _LOCAL_DAMAGE,
)

GAME = Game(
    name="modern",
    title="d20 Modern with Urban Arcana",
    hero=Kind(
        build=build_hero,
        standing=report.standing,
        keys=Keys(level="level", xp="xp", personal=("name", "look"), tables=("stats", "spent")),
        derived=report.derived,
        summary=report.summary,
        sheet=hero_sheet,
        card=card,
        blank=blank_sheet,
        public_keys=("name", "race", "occupation", "look", "player"),
        flags=(
            LEVEL,
            XP,
            *_FLAGS,
            Flag(
                "--scores",
                "How to get ability scores.",
                key="score_method",
                choices=("rolled", "planned", "standard"),
            ),
            Flag("--buy", "An item to buy; may repeat.", many=True, metavar="ITEM"),
        ),
        blank_flags=(_LOCAL_DAMAGE,),
        plan=partial(plan, build_hero),
        advance=advance,
        house_used=house_used,
    ),
    npc=Kind(
        build=build_npc,
        standing=report.standing,
        keys=Keys(
            role="role",
            level="level",
            from_role=(
                "wants",
                "hides",
                "look",
                "levels",
                "stats",
                "picks",
                "origin",
                "occupation",
                "occupation_skills",
                "occupation_feat",
                "wealth_roll",
                "purchases",
                "gear",
            ),
            personal=("name", "look", "wants", "hides"),
            tables=("stats", "spent"),
        ),
        derived=report.derived,
        summary=report.summary,
        card=card,
        blank=blank_card,
        public_keys=("name", "role", "look"),
        flags=(Flag("--heroic", "Heroic NPCs, not ordinaries.", bool, key="heroic"), *_FLAGS),
        plan=partial(plan, build_npc),
        advance=advance,
        house_used=house_used,
    ),
    rulebook=open_book,
    house_shape=HOUSE_SHAPE,
    npc_levels=LEVELS,
    roles=lambda book: list(book.roles),
    reference=reference,
    topics=topics,
    verbs=VERBS,
    rolls=chances.ROLLS,
    odds=chances.ODDS,
    advance_flags=(
        TO_LEVEL,
        _CLASS._replace(help="The classes of the new levels.", metavar="NAME"),
    ),
)
