"""The 2d10 Makeover, as the shared code sees it."""

from chargen.engine.flags import Flag
from chargen.engine.game import STATS, XP, Game, Keys, Kind
from chargen.games.makeover import chances, pages, person, planning, rules
from chargen.games.makeover.core import TITLE
from chargen.games.makeover.house_shape import HOUSE_SHAPE
from chargen.games.makeover.play import VERBS
from chargen.games.makeover.rulebook import Book
from chargen.games.makeover.topics import topics

_FLAGS = (
    XP._replace(help="All the XP earned, which buys the rest."),
    planning.TIER,
    planning.CLASS,
    STATS._replace(metavar="STR=15,DEX=12"),
    *planning.SKILL_FLAGS,
    Flag("--spell", "A spell; may repeat.", key="spells", many=True, metavar="NAME"),
    Flag("--ritual", "A ritual; may repeat.", key="rituals", many=True, metavar="NAME"),
    Flag("--weapon", "A weapon; may repeat.", key="weapons", many=True, metavar="NAME"),
    Flag("--armor", "none, light, medium or heavy.", key="armor", metavar="KIND"),
)

GAME = Game(
    name="makeover",
    title=TITLE,
    hero=Kind(
        build=rules.build_hero,
        derived=person.derived,
        summary=person.hero_summary,
        standing=person.standing,
        keys=Keys(xp="xp", tables=("stats", "spent")),
        sheet=pages.hero_sheet,
        card=pages.hero_card,
        blank=pages.blank_sheet,
        public_keys=("name", "concept", "player"),
        flags=(
            Flag("--concept", "Who the hero is, in a few words.", key="concept"),
            *_FLAGS,
            Flag("--gear", "An item of gear; may repeat.", key="gear", many=True, metavar="ITEM"),
        ),
        plan=planning.plan,
        advance=planning.advance,
        house_used=rules.house_used,
    ),
    npc=Kind(
        build=rules.build_npc,
        derived=person.derived,
        summary=person.npc_summary,
        standing=person.standing,
        keys=Keys(
            role="role",
            xp="xp",
            from_role=(
                "classes",
                "stats",
                "feats",
                "spells",
                "rituals",
                "weapons",
                "armor",
                "look",
                "wants",
                "hides",
            ),
            personal=("name", "look", "wants", "hides"),
            tables=("stats", "spent"),
        ),
        card=pages.npc_card,
        blank=pages.blank_card,
        public_keys=("name", "role", "look"),
        flags=_FLAGS,
        plan=planning.plan,
        advance=planning.advance,
        house_used=rules.house_used,
    ),
    rulebook=Book,
    house_shape=HOUSE_SHAPE,
    npc_levels=None,
    roles=lambda book: list(book.roles),
    reference=pages.reference,
    topics=topics,
    verbs=VERBS,
    rolls=chances.ROLLS,
    odds=chances.ODDS,
    advance_flags=planning.ADVANCE_FLAGS,
)
