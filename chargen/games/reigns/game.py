"""Reigns, as the shared code sees it."""

from functools import partial

from chargen.engine.flags import Flag
from chargen.engine.game import LEVEL, STATS, TO_LEVEL, Game, Keys, Kind
from chargen.games.reigns import building, chances, pages, person
from chargen.games.reigns.core import LEVELS
from chargen.games.reigns.house_shape import HOUSE_SHAPE
from chargen.games.reigns.play import VERBS
from chargen.games.reigns.rulebook import Book
from chargen.games.reigns.topics import topics


def _each(name: str, help_text: str, key: str) -> Flag:
    return Flag(name, f"{help_text}; may repeat.", key=key, many=True, metavar="NAME")


_SHARED_FLAGS = (
    chances.CLASS._replace(key="class"),
    chances.SIZE._replace(key="size"),
    STATS._replace(help="Some or all scores, 3 to 18.", metavar="STR=15,INT=14"),
    _each("--favored", "A favored skill", "favored"),
    _each("--feat", "A feat", "feats"),
    _each("--martial", 'A martial ability, as "Lunge (maneuver)"', "martial"),
    _each("--mystic", "A mystic ability", "mystic"),
    _each("--supernatural", "A supernatural ability", "supernatural"),
    Flag("--armor", "none, light, medium or heavy.", key="armor", metavar="KIND"),
    _each("--weapon", "A weapon", "weapons"),
    _each("--gear", "An item of gear", "gear"),
)
_kind = partial(
    Kind,
    derived=person.derived,
    summary=person.summary,
    standing=person.standing,
    card=pages.card,
    plan=building.plan,
    advance=building.advance,
    house_used=building.house_used,
)

GAME = Game(
    name="reigns",
    title="Reigns",
    hero=_kind(
        build=partial(building.build_person, is_npc=False),
        keys=Keys(level="level", tables=("stats", "spent")),
        sheet=pages.sheet,
        blank=pages.blank_sheet,
        public_keys=("name", "concept", "player"),
        flags=(
            Flag("--concept", "Who the hero is, in a few words.", key="concept"),
            LEVEL,
            *_SHARED_FLAGS,
        ),
    ),
    npc=_kind(
        build=partial(building.build_person, is_npc=True),
        keys=Keys(
            role="role",
            level="level",
            from_role=(
                "size",
                "stats",
                "favored",
                "levels",
                "martial",
                "mystic",
                "supernatural",
                "armor",
                "weapons",
                "gear",
                "look",
                "wants",
                "hides",
            ),
            personal=("name", "look", "wants", "hides"),
            tables=("stats", "spent"),
        ),
        blank=pages.blank_card,
        public_keys=("name", "role", "look"),
        flags=_SHARED_FLAGS,
    ),
    rulebook=Book,
    house_shape=HOUSE_SHAPE,
    npc_levels=LEVELS,
    roles=lambda book: list(book.roles),
    reference=pages.reference,
    topics=topics,
    verbs=VERBS,
    rolls=chances.ROLLS,
    odds=chances.ODDS,
    advance_flags=(
        TO_LEVEL,
        chances.CLASS._replace(help='The classes of the new levels, such as "Wizard 2".'),
    ),
)
