"""The idea that a random hero is planned around."""

from functools import cache

from chargen.dice.dealer import Dealer
from chargen.games.modern.book.entries import Role
from chargen.games.modern.book.tables import table
from chargen.games.modern.draws.aims import Aims
from chargen.games.modern.draws.concepts import ideas
from chargen.games.modern.draws.route import suits
from chargen.text.matching import match


@cache
def _names() -> list[str]:
    return list(table("ideas")["ideas"])


def draw_idea(aims: Aims, dealer: Dealer) -> str | None:
    """One that fits all that is pinned. A hero with chosen feats or talents has an idea already."""
    if aims.wishes.perks or aims.pinned or aims.ask.settled or aims.is_outfitted:
        return None
    ask, book = aims.ask, aims.book
    race = book.races.get(match(str(ask.peek("race") or ""), book.races) or "")
    occupation = match(str(ask.peek("occupation") or ""), book.occupations)
    pinned = [entry for entry in aims.classes if entry]
    advanced = {entry.name for entry in pinned if entry.tier == "advanced"}
    is_crowned = any(entry.tier == "prestige" for entry in pinned)

    def fits(idea: Role) -> bool:
        first, job = book.classes[idea.classes[0]], book.occupations[idea.occupation]
        return (
            (not pinned or (first is pinned[0] if pinned[0].is_basic else bool(advanced)))
            and advanced <= set(idea.advanced)
            and occupation in (None, job.name)
            and job.requires.get("age", 0) <= aims.oldest
            and (not aims.strengths or first.abilities[0] in aims.strengths)
            and (race is None or bool(pinned) or suits(race, first))
            and idea.since <= book.people.year
            and all(map(aims.era.has, idea.advanced))
        )

    if is_crowned and not advanced:
        return None
    return dealer.deal(_names(), suits=lambda name: fits(ideas()[name])) or None
