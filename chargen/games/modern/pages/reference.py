"""The rules on one page."""

from chargen.games.modern.book.tables import Book
from chargen.games.modern.pages.local_damage import charts
from chargen.games.modern.pages.parts import BANNER, CREDIT, GAP, rules_text, section
from chargen.games.modern.rules import wounds
from chargen.games.modern.rules.levels import LEVELS, feats_at, has_increase, xp_needed
from sheets import SMALL, Block, Cell, Column, Row, Sheet, Space, Table

_ROLLS = {
    "Check": "d20 + modifier, against a DC: 5 is easy, 10 average, 15 tough, 20 challenging, 25 "
    "formidable. When calm you may take 10, and with time and no risk take 20.",
    "Save": "d20 + Fortitude, Reflex or Will. A natural 1 fails and a natural 20 succeeds.",
    "Action point": "Once a round, add 1d6 to a d20 roll: the best of 2d6 from level 8, and of 3d6 "
    "from 15.",
}
_COMBAT = {
    "A round": "An attack and a move, two moves, or one full-round action. Until your first turn "
    "you are flat-footed.",
    "Attack": "d20 + bonus, against Defense. A natural 1 misses and a 20 hits. Each full range "
    "increment is -2, and a weapon without its feat -4.",
    "Full attack": "One more attack, each 5 lower, at base attack +6, +11 and +16.",
    "Critical": "A hit in the threat range is rolled again. If that hits too, multiply the damage.",
    "Cover": "+2, +4, +7 or +10 Defense for a quarter, a half, three quarters or nine tenths.",
}
_HARM = {
    "Hit points": "At 0 you are disabled, from -1 dying, and at -10 dead.",
    "Dying": "Each round, a DC 20 Fortitude save to become stable, or lose 1 hit point. Treat "
    "Injury at DC 15 also makes you stable.",
    "Massive damage": "One hit above your threshold needs a DC 15 Fortitude save, or drop to -1.",
    "Nonlethal": "Costs no hit points. At your threshold or more, a DC 15 Fortitude save leaves "
    "you dazed for a round; failing it, out for 1d4+1.",
    "Rest": "A night heals 1 hit point a level, and a day in bed 2.",
}


def wealth_rules(book: Book) -> dict[str, str]:
    losses = (
        "1 if the DC is up to 10 above your bonus, 1d6 if up to 15, else 2d6. A DC of 15 or more "
        "always costs 1 more."
        if book.follows_srd
        else "1 if the DC is up to 5 above your bonus, 2 if up to 15, else 1d6+1. With a bonus "
        "over 15, a DC of 15 or more within your means costs 1."
    )
    return {
        "Buying": "Anything up to your Wealth bonus is within your means. Else roll d20 + Wealth, "
        "or take 10 or 20. After a failure, wait as many hours as the DC.",
        "Wealth lost": losses,
        "A new level": "A Profession check against your bonus gains 1, and 1 more for each 5 over. "
        "Each five ranks or part gain 1 more.",
    }


def level_table() -> Table:
    rows: list[list[Cell]] = [
        [level, f"{xp_needed(level):,}", level + 3, _gain(level)] for level in LEVELS
    ]
    return Table(
        ("Level", "XP", "Most ranks", "Gain"), rows, align="crcl", style=SMALL, padding=0.6
    )


def _gain(level: int) -> str:
    return ", ".join(
        ["feat"] * feats_at(level, False) + (["+1 to a score"] if has_increase(level) else [])
    )


def reference(book: Book) -> Sheet:
    def rules(title: str, texts: dict[str, str]) -> Block:
        return section(title, "", *rules_text(texts))

    left = [rules("Rolls", _ROLLS), rules("Combat", _COMBAT), rules("Harm", _HARM)]
    right = [rules("Wealth", wealth_rules(book)), section("Levels", "", level_table())]
    blocks = [
        Row([Column(left, gap=8), Column(right, gap=8)], gap=GAP),
        section("Local Damage", "an optional variant", *rules_text(wounds.EFFECTS)),
        Row(charts(), gap=GAP),
        Space(stretch=True),
        CREDIT,
    ]
    return Sheet("d20 Modern: the rules in brief", blocks, BANNER, "Rules in brief")
