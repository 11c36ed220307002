"""Opening what a command's arguments name, and telling the user what is odd about it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from chargen import games
from chargen.engine.character import Character, Rules
from chargen.errors import CallError, ChargenError, RuleError
from chargen.files.finding import Search, pick_one
from chargen.files.house_files import load_rules
from chargen.files.saves import SaveFile, load
from chargen.text import console


def open_rules(game_name: str | None, house: Path | None) -> Rules:
    return load_rules(games.load(game_name) if game_name else None, house)


def open_saves(
    search: Search,
    game_name: str | None,
    house: Path | None,
    on_error: Callable[[ChargenError], None] | None = None,
) -> list[SaveFile]:
    saves = search.load(on_error=on_error)
    check_game(saves, game_name)
    if house and saves:
        # The house file is checked against the characters' game, so they are read first.
        rules = load_rules(saves[0].characters[0].game, house)
        saves = [load(save.path, rules.house) for save in saves]
    for save in saves:
        for warning in save.warnings:
            console.warn(warning)
    return saves


def open_to_read(
    arguments: Sequence[str], game_name: str | None, house: Path | None
) -> list[SaveFile]:
    """For commands that carry on despite broken rules, which become warnings."""
    saves = open_saves(Search(arguments, console.note), game_name, house)
    for save in saves:
        for fault in save.unreadable_fields:
            console.warn(f"{fault}; the earlier value is used")
        for character in save.characters:
            warn_of_problems(character, save.place(character))
    return saves


def check_game(saves: Iterable[SaveFile], game_name: str | None) -> None:
    for save in saves if game_name else ():
        for character in save.characters:
            if character.game.name != game_name:
                raise ChargenError(
                    f"{save.place(character)}: is a {character.game.name} character, but --game "
                    f"says {game_name}. Leave out --game."
                )


def everyone(saves: Iterable[SaveFile]) -> list[Character]:
    return [character for save in saves for character in save.characters]


def choose_one(
    characters: Sequence[Character], who: str | None, plain: bool, flag: str = "--who"
) -> Character:
    """The one named, or the only one; else the one that a person picks from a menu."""
    if who or len(characters) == 1 or not (plain or console.has_keyboard()):
        return pick_one(characters, who, flag)
    from chargen.wizard import open_prompter
    from chargen.wizard.prompts.prompter import Option

    by_title: dict[str, Character] = {}
    for place, character in enumerate(characters, 1):
        title = character.title
        by_title[f"{title} ({place})" if title in by_title else title] = character
    options = [Option(title, c.answers.get("role", "")) for title, c in by_title.items()]
    return by_title[open_prompter(plain).menu("Which character?", options)]


def warn_of_problems(character: Character, place: str) -> None:
    allowed = " (allowed by the Referee)" if character.bend_rules else ""
    for problem in character.problems:
        console.warn(f"{place}: {problem}{allowed}")


@contextmanager
def answers_from_flags(place: str = "") -> Iterator[None]:
    """Name the place of any refused answer. One that cannot even be read is a wrong call."""
    try:
        yield
    except RuleError as error:
        placed = RuleError(error.problems, place)
        raise (CallError(str(placed)) if error.fatal else placed) from None
