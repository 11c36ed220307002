"""What a character's random answers work toward."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from chargen.dealer import Dealer
from chargen.games.modern.rules.perks import split_picks
from chargen.games.modern.rules.progress import Progress
from chargen.games.modern.tables.book import Book
from chargen.games.modern.tables.entries import SPEAK, HeroClass, Keys, Role
from chargen.interview import Interview
from chargen.matching import match

# The classes that give what a feat's `feature` prerequisite names.
_FEATURE_CLASSES = {"turning": "Acolyte", "spell mastery": "Mage"}


class Wishes(NamedTuple):
    """Feats and talents that flags ask for, and classes that no draw may add levels to."""

    feats: Sequence[str] = ()
    talents: Sequence[str] = ()
    closed: Collection[str] = ()


class Aims:
    """The wishes, the NPC's role, and whatever the given answers pin for later levels."""

    def __init__(self, ask: Interview, book: Book, wishes: Wishes, role: Role) -> None:
        self.ask, self.book, self.wishes, self.role = ask, book, wishes, role
        self.level = 1

    @cached_property
    def classes(self) -> list[HeroClass | None]:
        """The class pinned for each level."""
        typed = (self.ask.peek(f"{key}.class") for key in self._level_keys)
        names = (
            match(text, self.book.classes) if isinstance(text, str) else None for text in typed
        )
        return [self.book.classes[name] if name else None for name in names]

    @cached_property
    def pinned_feats(self) -> list[str]:
        keys = [f"{key}.{name}" for key in self._level_keys for name in ("bonus_feat", "feats")]
        return self._pinned(keys, self.book.feats)

    @cached_property
    def pinned_talents(self) -> list[str]:
        return self._pinned([f"{key}.talent" for key in self._level_keys], self.book.talents)

    @cached_property
    def _level_keys(self) -> list[str]:
        levels = self.ask.peek("levels")
        return (
            [f"levels.{n}" for n in range(1, len(levels) + 1)] if isinstance(levels, list) else []
        )

    def _pinned(self, keys: Sequence[str], known: Collection[str]) -> list[str]:
        texts = (text for key in keys for text in self.ask.peek_texts(key))
        return [name for text in texts if (name := split_picks(text, known)[0])]

    def classes_for_feats(self) -> list[str]:
        """The classes without which a wished feat cannot be had."""
        feats = [
            self.book.feats[str(split_picks(t, self.book.feats)[0])] for t in self.wishes.feats
        ]
        needed = [
            _FEATURE_CLASSES.get(feat.requires.get("feature", ""), "Mage")
            for feat in feats
            if {"feature", "caster_level"} & feat.requires.keys() or feat.choice == "casting class"
        ]
        return list(dict.fromkeys(needed))


class Needs:
    """All that some classes, feats and talents require, each prerequisite before what it opens."""

    def __init__(self, progress: Progress, dealer: Dealer) -> None:
        self._progress, self._book, self._dealer = progress, progress.book, dealer
        self.skills: dict[str, int] = {}
        self.feats: list[str] = []
        self.talents: list[str] = []
        self.abilities: dict[str, int] = {}
        self.weapon_kinds: dict[str, str] = {}
        self.base_attack = 0

    def add_feat(self, text: str) -> None:
        """`text` may carry picks, which a prerequisite with the same choice shares."""
        name, picks = split_picks(text, self._book.feats)
        requires = self._book.feats[str(name)].requires
        if requires.get("same_choice") and picks:
            self.add_feat(f"{requires['feats'][0]} ({picks[0]})")
        weapon = (
            self._book.weapons.get(match(picks[0], self._book.weapons) or "") if picks else None
        )
        if weapon and weapon.feat and requires.get("proficient"):
            self.add_feat(f"{weapon.feat} ({weapon.feat_choice})".removesuffix(" ()"))
        self.add(requires)
        self.feats.append(text)

    def add_talent(self, text: str) -> None:
        name, picks = split_picks(text, self._book.talents)
        self.add(self._book.talents[str(name)].requires)
        if picks and (skill := match(picks[0], self._book.skills)):
            self._at_least(self.skills, {skill: 1})
        self.talents.append(text)

    def add(self, requires: Keys) -> None:
        self.base_attack = max(self.base_attack, requires.get("base_attack", 0))
        self.weapon_kinds |= requires.get("feat_weapon", {})
        for key, needed in (("abilities", self.abilities), ("skills", self.skills)):
            self._at_least(needed, requires.get(key, {}))
            self._at_least(needed, dict([*requires.get(f"any_{key}", {}).items()][:1]))
        for part in requires.get("any_skill", ()):
            self._at_least(self.skills, {self._best_skill(part["of"]): part["ranks"]})
        if "languages" in requires:
            self._at_least(self.skills, {SPEAK: requires["languages"] - 1})
        feats, talents = self._progress.feats, self._progress.talents
        for feat in (*requires.get("feats", ()), *self._one(requires.get("any_feat"), feats)):
            if not any(text.startswith(feat) for text in self.feats):
                self.add_feat(feat)
        roots = [
            name
            for name, talent in (self._book.talents.items() if "any_tree" in requires else ())
            if talent.tree in requires["any_tree"] and not talent.requires
        ]
        either = [*self._one(requires.get("any_talent"), talents), *self._one(roots, talents)]
        for talent in (*requires.get("talents", ()), *either):
            if not any(text.startswith(talent) for text in self.talents):
                self.add_talent(talent)

    def _one(self, names: Sequence[str] | None, held: Collection[str]) -> list[str]:
        if not names or any(name in (*held, *self.feats, *self.talents) for name in names):
            return []
        return [self._dealer.choice(names)]

    def _best_skill(self, names: Sequence[str]) -> str:
        progress = self._progress
        return max(
            self._book.specialties(names),
            key=lambda skill: (
                progress.ranks(skill),
                skill in self.skills,
                skill in progress.ever_class_skills,
                self._dealer.random(),
            ),
        )

    @staticmethod
    def _at_least(needed: dict[str, int], more: dict[str, Any]) -> None:
        for name, least in more.items():
            needed[name] = max(least, needed.get(name, 0))
