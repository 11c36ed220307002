"""Random answers that suit the character and lead where it is headed. Every one is legal."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from chargen.dice.dealer import Dealer
from chargen.games.modern.book.entries import PSI_BLADE, READ, SPEAK, HeroClass, Occupation, Perk
from chargen.games.modern.book.tables import Book, table
from chargen.games.modern.draws.aims import Aims
from chargen.games.modern.draws.concepts import talents_for
from chargen.games.modern.draws.powers import best_first
from chargen.games.modern.draws.route import Route, suits
from chargen.games.modern.draws.wishes import Wish, unmet
from chargen.games.modern.rules import perks
from chargen.games.modern.rules.progress import Progress
from chargen.games.modern.rules.weapons import bulk, is_of_kind, is_proficient, weapon_named
from chargen.kit.d20 import ABILITIES
from chargen.text.matching import match

_HUMAN_SHARE = 0.6
_HUMAN_SHARE_IN_A_SETTING = 0.92  # whoever names a place or a year wants its people
_FOR_CASTERS = ("magic", "metamagic")


def draw_race(book: Book, aims: Aims, dealer: Dealer) -> str:
    """Mostly human, and seldom one of the more powerful races."""
    if dealer.random() < (_HUMAN_SHARE_IN_A_SETTING if any(book.people.setting) else _HUMAN_SHARE):
        return "Human"
    races = [
        race
        for race in book.races.values()
        if not race.numbers_from_user and all(suits(race, c) for c in aims.classes if c)
    ]
    return dealer.choices(races, [1 if race.level_adjustment else 4 for race in races])[0].name


def shuffled(dealer: Dealer, names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda _: dealer.random())


def loosely(dealer: Dealer, names: Iterable[str], slack: float = 4) -> list[str]:
    """Nearly in the order given: a name may fall back up to `slack` places."""
    places = {name: n + slack * dealer.random() for n, name in enumerate(dict.fromkeys(names))}
    return sorted(places, key=places.__getitem__)


class Draws:
    def __init__(self, progress: Progress, aims: Aims) -> None:
        self.progress, self.aims, self.book = progress, aims, progress.book
        self.route = Route(progress, aims)
        self.next_class = self.route.next_class
        self.skill_orders: dict[str, list[str]] = {}

    def main_class(self, dealer: Dealer) -> HeroClass | None:
        """The one that shapes the character: its first goal, or else its first class."""
        return next(iter(self.route.goals(dealer) or self.progress.class_order), None)

    def ability_ranking(self, dealer: Dealer) -> list[str]:
        main = self.main_class(dealer)
        best, *others = main.abilities if main else ABILITIES
        needed = self.route.needs(dealer).abilities
        pinned = [entry.abilities[0] for entry in self.aims.classes if entry]
        casting = [goal.casting.ability for goal in self.route.goals(dealer) if goal.casting]
        return list(dict.fromkeys([best, *needed, *casting, *pinned, *loosely(dealer, others, 2)]))

    def increase(self, dealer: Dealer) -> str:
        """A score that something needs; else the main one, or an odd one that it would even."""
        scores, needed = self.progress.scores, self.route.needs(dealer).abilities
        lacking = [ability for ability, least in needed.items() if scores[ability] < least]
        best, second, *_ = (self.main_class(dealer) or self.progress.current).abilities
        is_second_odd = scores[best] % 2 == 0 and scores[best] >= 16 and scores[second] % 2
        return lacking[0] if lacking else second if is_second_odd else best

    def is_from_shadow(self, occupation: object, dealer: Dealer) -> bool:
        """Under the MSRD's rules that means a penniless new arrival, which no draw imposes."""
        if self.book.follows_srd:
            return False
        name = match(str(occupation or self.aims.role.occupation), self.book.occupations)
        if name:
            return self.book.occupations[name].shadow
        return dealer.random() < (0.1 if self.progress.race.human else 0.5)

    def occupation(self, refuse: Callable[[str], str | None], dealer: Dealer) -> str:
        """The role's, or one that supplies what the goals need and shares the class's skills."""
        age, usual = self.aims.oldest, self.book.occupations.get(self.aims.role.occupation)
        if usual and not refuse(usual.name) and usual.requires.get("age", 0) <= age:
            return usual.name
        needs, main = self.route.needs(dealer), self.main_class(dealer)
        lacking = needs.skills.keys() - self.progress.class_skills()
        feats = {wish.perk.name for wish in needs.perks}
        favored = set(main.favored_skills[:5] if main else ())

        def worth(occupation: Occupation) -> float:
            return (
                3 * min(occupation.skill_picks, len(lacking.intersection(occupation.skills)))
                + (2 if feats.intersection(occupation.feat_options) else 0)
                + min(2, len(favored.intersection(occupation.skills)))
                + 3 * dealer.random()
                - (99 if occupation.requires.get("age", 0) > age else 0)
            )

        known = [entry for entry in self.book.occupations.values() if not entry.numbers_from_user]
        ranked = sorted(known, key=worth, reverse=True)
        return next((entry.name for entry in ranked if not refuse(entry.name)), ranked[0].name)

    def occupation_skill(self, options: Sequence[str], chosen: list[str], dealer: Dealer) -> str:
        main, own = self.main_class(dealer), self.progress.class_skills()
        needed = [skill for skill in self.route.needs(dealer).skills if skill not in own]
        favored = loosely(dealer, main.favored_skills if main else ())
        wanted = (*needed, *self.aims.role.skills, *favored, *shuffled(dealer, options))
        fresh = (s for s in wanted if s in options and s not in chosen)
        return next(filter(self.aims.era.has, fresh), options[0])

    def feat(self, options: Collection[str], dealer: Dealer) -> str | None:
        return self._first_legal(self._feat_candidates(options, dealer), options, dealer)

    def _feat_candidates(self, options: Collection[str], dealer: Dealer) -> Iterator[Wish]:
        progress, feats = self.progress, self.book.feats

        def fresh(names: Iterable[str]) -> list[str]:
            current = filter(self.aims.era.has, names)
            return [name for name in current if name in options and name not in progress.feats]

        yield from unmet(progress, self.route.needs(dealer).perks)
        classes = [*progress.class_order[-1:], *progress.classes]
        favored = fresh(feat for entry in classes for feat in entry.favored_feats)
        for name in (*fresh(self.aims.role.feats), *loosely(dealer, favored, 5)):
            yield Wish(feats[name])
        casts = any(entry.casting for entry in classes)
        for name in shuffled(
            dealer, fresh(table("outfits")["feats"] if options is feats else options)
        ):
            if casts or feats[name].kind not in _FOR_CASTERS:
                yield Wish(feats[name])
        yield from (Wish(feats[name]) for name in sorted(options, key=self._is_early))

    def _is_early(self, name: str) -> bool:
        return not self.aims.era.has(name)

    def talent(self, options: Collection[str], dealer: Dealer) -> str | None:
        """One that is needed, or more likely than not one that builds on an earlier talent."""
        held = self.progress.talents
        ranked = sorted(
            (self.book.talents[name] for name in options),
            key=lambda perk: (perk.name in held) - (0.4 if perk.requires else 0) + dealer.random(),
        )
        needed = unmet(self.progress, self.route.needs(dealer).perks)
        suited = [self.book.talents[name] for name in talents_for(self.book, self.aims.concept)]
        return self._first_legal(chain(needed, map(Wish, [*suited, *ranked])), options, dealer)

    def _first_legal(
        self, candidates: Iterable[Wish], options: Collection[str], dealer: Dealer
    ) -> str | None:
        """One that another level has pinned is the last resort."""
        fallback = None
        for wish in candidates:
            perk, picks = wish
            if perk.name not in options or perks.perk_refusal(self.progress, perk, picks):
                continue
            # The wizard's menu holds bare names, and asks for the picks next.
            answer = perk.name if self.aims.ask.interactive else wish.text
            is_pinned = any(other.perk is perk for other in self.aims.pinned)
            if not is_pinned and (picks or self._has_fitting_weapon(perk, dealer)):
                return answer
            fallback = fallback or answer
        return fallback

    def _has_fitting_weapon(self, perk: Perk, dealer: Dealer) -> bool:
        """A weapon feat waits until it can go to a weapon that the character would use."""
        if not perks.picks_weapon(perk) or perk.choice == "exotic weapon":
            return True
        return any(
            not perks.pick_refusal(self.progress, perk, (), w) for w in self._arms(perk, dealer)
        )

    def _arms(self, perk: Perk, dealer: Dealer) -> Iterator[str]:
        progress = self.progress
        kind = self.route.needs(dealer).weapon_kinds.get(perk.name, "")
        for name in self.weapons(dealer):
            if is_of_kind(progress, weapon_named(progress, name), kind):
                yield name

    def weapons(self, dealer: Dealer) -> Iterator[str]:
        """Those that the character has picked, then its role's, then those that suit its class."""
        progress, book = self.progress, self.book
        for held in progress.everything():
            yield from held.picks if perks.picks_weapon(held.perk) else ()
        main, racks = self.main_class(dealer), table("outfits")["weapons"]
        styles = (*(main.weapons if main else ()), "simple melee")
        of_role = [name for name in self.aims.role.gear if name in book.weapons]
        for names in (of_role, *(loosely(dealer, racks[style], 8) for style in styles)):
            for name in self.aims.era.things(names):
                weapon = weapon_named(progress, name)
                if is_proficient(progress, weapon) and bulk(progress, weapon) <= 1:
                    yield name

    def pick(
        self, perk: Perk, options: Sequence[str], earlier: Sequence[str], dealer: Dealer
    ) -> str | None:
        progress = self.progress
        ranked: Iterable[str]
        if perks.picks_weapon(perk):
            ranked = (PSI_BLADE, *self._arms(perk, dealer), *shuffled(dealer, options))
        elif perks.picks_power(perk) or perk.kind == "psionic":
            ranked = best_first(progress, perk, options, dealer)
        else:
            ranked = sorted(options, key=lambda o: -progress.half_ranks[o] - 3 * dealer.random())
        ranked = sorted(ranked, key=self._is_early)
        legal = (
            p for p in ranked if p in options and not perks.pick_refusal(progress, perk, earlier, p)
        )
        return next(legal, None)

    def language(
        self, skill: str, known: Collection[str], among: Sequence[str], dealer: Dealer
    ) -> str:
        """People read what they speak, and start with the local tongue."""
        progress = self.progress
        common = [*filter(None, [self.book.people.language]), *table("outfits")["languages"]]
        first = {READ: progress.spoken, SPEAK: progress.read}.get(skill, common[:1])
        usual = shuffled(dealer, among or progress.race.other_languages or common)
        candidates = usual if among else (*first, *usual, *self.book.languages)
        return next((name for name in candidates if name not in known), usual[0])

    def spell(
        self, levels: Mapping[str, int], learned: Collection[str], fitting: range, dealer: Dealer
    ) -> str | None:
        """One of the highest level that there is room for."""
        fresh = [
            spell for spell, level in levels.items() if level in fitting and spell not in learned
        ]
        return max(fresh, key=lambda spell: levels[spell] + 1.3 * dealer.random(), default=None)
