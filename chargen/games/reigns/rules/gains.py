"""What one more level of a class adds."""

from chargen.games.reigns.book.tables import Book
from chargen.games.reigns.rules.core import REIGNS, SAVES, max_ranks
from chargen.text.english import counted

_FIGURES = {"attack": "attack", "defense": "Defense", **SAVES, "hit_points": "hit point"}


def class_gains(book: Book, class_name: str, class_level: int) -> list[str]:
    """What reaching `class_level` adds, in words: '+1 attack', '1 martial ability'."""
    entry = book.classes[class_name]

    def rise(trait: str, step: int = 1) -> int:
        before = entry.at(class_level - 1, trait) if class_level > 1 else 0
        return entry.at(class_level, trait) // step - before // step

    powers = {reign: rise(reign, book.points_per_ability) for reign in REIGNS}
    return [
        *(f"+{rise(trait)} {title}" for trait, title in _FIGURES.items() if rise(trait)),
        counted(entry.ranks, "skill rank"),
        *(counted(n, f"{r} ability", f"{r} abilities") for r, n in powers.items() if n),
    ]


def level_gains(book: Book, level: int) -> list[str]:
    """What a character level adds, whatever its class."""
    feats = book.feat_levels.count(level)
    is_cap_raised = level > 1 and max_ranks(level) > max_ranks(level - 1)
    return [
        *([counted(feats, "feat")] if feats else []),
        *([f"room for {max_ranks(level)} ranks in a skill"] if is_cap_raised else []),
    ]
