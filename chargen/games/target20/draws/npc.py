"""Random answers for an NPC, which suit its role."""

from chargen.dice.dealer import Dealer
from chargen.engine.interview import Interview
from chargen.games.target20.book import Book, Role
from chargen.text.english import sentence_case

_ANYONE = ("local gossip", "reading people", "haggling", "keeping calm", "small talk", "driving")


def draw_role(ask: Interview, book: Book, dealer: Dealer) -> str:
    return dealer.deal(book.roles_at(ask.peek_number("level"), ask.peek_yes("creature")))


def draw_name(book: Book, role: Role, creature: bool, dealer: Dealer) -> str:
    if creature:
        return dealer.deal(role.names, book.creature_traits["names"])
    return dealer.deal(role.names) if role.names and not role.creature else book.people.name(dealer)


def draw_good_at(role_text: str, role: Role, dealer: Dealer) -> str:
    article = "an" if role_text.lower().startswith(tuple("aeiou")) else "a"
    own = [f"being {article} {role_text}"] if role_text else []
    main, *others = role.good_at or (*own, *_ANYONE)
    return sentence_case(", ".join([main, *dealer.sample(others, min(2, len(others)))]))


def draw_trait(book: Book, role: Role, creature: bool, table: str, dealer: Dealer) -> str:
    general = book.creature_traits if creature else book.people.traits
    special = getattr(role, table) if role.creature == creature else ()
    return dealer.deal_mixed(special, general[table])
