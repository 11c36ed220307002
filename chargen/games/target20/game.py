"""Target 20 Modern, as the shared code sees it."""

from chargen.engine.flags import Flag
from chargen.engine.game import LEVEL, STATS, XP, Game, Keys, Kind
from chargen.games.target20 import chances, hero, hero_rules, npc, npc_rules, pages
from chargen.games.target20.core import LEVELS
from chargen.games.target20.play import VERBS
from chargen.games.target20.rulebook import ATTITUDES, HOUSE_SHAPE, Book
from chargen.games.target20.topics import topics

GAME = Game(
    name="target20",
    title="Target 20 Modern",
    hero=Kind(
        build=hero_rules.build_hero,
        derived=hero.derived,
        summary=hero.summary,
        standing=hero.standing,
        keys=Keys(level="level", xp="xp", tables=("stats", "spent")),
        sheet=pages.hero_sheet,
        card=pages.hero_card,
        blank=pages.blank_sheet,
        public_keys=("name", "concept", "player"),
        flags=(
            Flag("--concept", "Who the hero is, in a few words.", key="concept"),
            LEVEL,
            XP,
            STATS,
            Flag("--skill", "A skill; may repeat.", key="skills", many=True, metavar="NAME"),
            Flag("--talent", "A talent; may repeat.", key="talents", many=True, metavar="NAME"),
            Flag("--gear", "An item of gear; may repeat.", key="gear", many=True, metavar="ITEM"),
            Flag("--no-reroll", "Keep a stat roll that totals 7 or less.", bool, key="no_reroll"),
        ),
        advance=hero_rules.advance,
        house_used=hero_rules.house_used,
    ),
    npc=Kind(
        build=npc_rules.build_npc,
        derived=npc.derived,
        summary=npc.summary,
        standing=npc.standing,
        keys=Keys(
            role="role",
            level="level",
            from_role=(
                "creature",
                "good_at",
                "attack",
                "attack_skilled",
                "threat",
                "profile",
                "hostility",
                "suspicion",
                "look",
                "wants",
                "hides",
            ),
            personal=("name", "look", "wants", "hides"),
            tables=("spent",),
        ),
        card=pages.npc_card,
        blank=pages.blank_card,
        public_keys=("name", "role", "look"),
        flags=(
            Flag("--attitude", "How they take to strangers.", key="attitude", choices=[*ATTITUDES]),
            Flag("--hostility", "Hostility, 0 to 18.", int, key="hostility", metavar="N"),
            Flag("--suspicion", "Suspicion, above Hostility.", int, key="suspicion", metavar="N"),
            Flag(
                "--roll-nerve", "Roll Nerve, in place of the fixed figure.", bool, key="roll_nerve"
            ),
            Flag("--creature", "Make creatures, not people.", bool, key="creature"),
        ),
        advance=npc_rules.advance,
        house_used=npc_rules.house_used,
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
)
