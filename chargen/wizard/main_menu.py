"""The menu of a bare `chargen`: it asks for a command, and for that command's arguments."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from chargen import games, limits
from chargen.engine.batch import read_levels
from chargen.engine.character import rules_for
from chargen.engine.flags import Flag
from chargen.engine.game import Game
from chargen.errors import UnreadableError
from chargen.files import disk
from chargen.files.saves import SUFFIXES
from chargen.kit.flags import PERSONA_FLAGS
from chargen.kit.venues import CASE_KINDS
from chargen.wizard.arguments import ask_arguments, ask_flags_of
from chargen.wizard.prompts.prompter import Back, InputEndedError, Option, Prompter, SuggestRest
from sheets import BACKS, CARD_SIZES, PAPERS

_QUIT, _GAME, _QUICK, _RANDOM = "quit", "game", "quick hero", "random hero"
_COUNTS = range(1, limits.CHARACTERS + 1)
_PRINTING = (
    Flag("--paper", "Paper size", choices=tuple(PAPERS)),
    Flag("--card", "Card size", choices=tuple(CARD_SIZES)),
    Flag("--backs", "Card backs", choices=BACKS),
    Flag("--fillable", "A form to fill in on screen", bool),
    Flag("--open", "Open the PDF when it is made", bool),
)
_AS = Flag("--as", "Sheets or cards", choices=("sheets", "cards"))
_PACK = (
    Flag("--summary", "Add the Referee's page", bool),
    Flag("--reference", "Add a page of rules", bool),
    Flag("--clean", "Leave what changes in play empty, for a pencil", bool),
    Flag("--handout", "Only what players may see", bool),
    _AS,
)


def _existing(text: str) -> str:
    path = Path(text.strip('"'))
    if not (path.exists() or "*" in text):
        raise UnreadableError(disk.not_found(path))
    return text


_FILE = Flag("FILE", "Which file or folder? Tab lists them", _existing, required=True)
_FILES = _FILE._replace(help="Which files, with commas between? Tab lists them", many=True)
_ADD_TO = Flag("--add-to", "Add them to the cast in this file", _existing)
_AVOID = Flag("--avoid", "Use no name, look or secret from these files", _existing, many=True)
_ROSTER = Flag("--from", "Take them from this roster or list", _existing)
_CASE_KIND = Flag("KIND", "What kind of case?", choices=CASE_KINDS)
_CASE = (
    Flag("--suspects", "How many suspects, from 3 to 8", range(3, 9)),
    Flag("--venue", "The venue, such as cannery, museum or theater"),
    Flag("--level", "The party's level", int),
    Flag("--place", "The country"),
    Flag("--year", "The year", int),
    Flag("--add-to", "Draw the suspects from the cast in this file", _existing),
)
# For the commands that work on saved files: the flags to ask for in turn, and those to offer.
_UPKEEP = {
    "edit": (
        [_FILE],
        [
            Flag("--who", "Change several at once, such as 3-7, role:guard or tag:docks"),
            Flag("--add", "Add an item to a list, such as gear=Rope"),
            Flag("--drop", "Drop an item from a list, such as gear=Rope"),
        ],
    ),
    "level-up": (
        [_FILE],
        [
            Flag("--due", "Only those whose XP has earned it", bool),
            Flag("--random", "Ask nothing, and draw what is new", bool),
        ],
    ),
    "table": ([_FILES._replace(help="Which files? Enter for this folder", required=False)], []),
    "undo": ([_FILE], [Flag("--list", "Only show what can be undone", bool)]),
    "move": (
        [_FILE, Flag("--to", "To which file? It is made if need be", required=True)],
        [Flag("--copy", "Leave the originals where they are", bool)],
    ),
    "find": (
        [
            Flag("TEXT", "What text?", required=True),
            _FILES._replace(help="In which files? Enter for this folder", required=False),
        ],
        [],
    ),
}


def offer_commands(
    prompter: Prompter, commands: Mapping[str, str], run: Callable[[list[str]], None]
) -> None:
    """`commands` has a summary for each name, and `run` takes the words of one command."""
    game = games.load()
    while True:
        entries = [Option(name, summary) for name, summary in commands.items()]
        entries[2:2] = [
            Option(_QUICK, "Make a hero from a name, a concept and a level."),
            Option(_RANDOM, "Make heroes without any questions."),
        ]
        entries += [Option(_GAME, "Switch to another game."), Option(_QUIT)]
        try:
            choice = prompter.select(f"{game.title}: what shall we do?", entries, entries[0].name)
        except (Back, SuggestRest, InputEndedError):
            return
        if choice == _QUIT:
            return
        try:
            if choice == _GAME:
                titles = [Option(name, games.load(name).title) for name in games.names()]
                game = games.load(prompter.select("Which game?", titles, game.name))
                continue
            words = _arguments(prompter, choice, game)
        except (Back, SuggestRest):
            continue
        run(words)
        if not prompter.confirm("Anything more?"):
            return


def _arguments(prompter: Prompter, choice: str, game: Game) -> list[str]:
    here = sorted(p.name for p in Path().iterdir() if p.suffix.lower() in SUFFIXES or p.is_dir())
    visible = [name for name in here if not name.startswith(".")]
    known = {
        "FILE": visible,
        "--to": visible,
        "--role": game.roles(rules_for(game).book) if choice == "npc" else (),
    }
    ask: Callable[..., list[str]] = partial(ask_arguments, prompter, suggestions=known)
    of_game = [] if game.name == games.DEFAULT else ["--game", game.name]
    if choice == "npc":
        return [
            choice,
            *ask(_npc_flags(game), [*PERSONA_FLAGS, *_PRINTING, _ADD_TO, _AVOID, _ROSTER]),
            *of_game,
        ]
    if choice == _RANDOM:
        count = Flag("--count", "How many? Enter for one", _COUNTS)
        return [
            "hero",
            "--random",
            *ask([count], [*game.hero.flags, *_PRINTING, _ROSTER]),
            *of_game,
        ]
    if choice == "mystery":
        return [choice, *ask([_CASE_KIND], [*_CASE, *_PRINTING]), *of_game]
    if choice == "print":
        return [choice, *ask([_FILES], [*_PACK, *_PRINTING])]
    if choice == "blank":
        count = Flag("--count", "How many? Enter for one page", _COUNTS)
        return [choice, *ask([_AS, count], _PRINTING), *of_game]
    if choice in ("roll", "odds"):
        return [choice, *_dice_or_table(prompter, choice, game), *of_game]
    if choice == "rules":
        return [choice, *ask([Flag("TOPIC", "Which topic? Enter for the list")]), *of_game]
    if choice == _QUICK:
        return ["hero", "--quick", *of_game]
    if choice == "hero":
        return [choice, *of_game]
    return [choice, *ask(*_UPKEEP.get(choice, ([_FILE], [])))]


def _npc_flags(game: Game) -> list[Flag]:
    level = Flag(
        "--level",
        "Level, or a range such as 1-3? Enter suits the roles",
        partial(read_levels, game),
    )
    return [
        Flag("COUNT", "How many NPCs? Enter for a page", _COUNTS),
        Flag("--role", "Roles, such as: guard:4@1, detective. Enter for any", many=True),
        *([level] if game.npc_levels else []),
        Flag("--name", "Names, with commas between them? Enter rolls them", many=True),
        *(flag for flag in game.npc.flags if flag not in PERSONA_FLAGS),
    ]


def _dice_or_table(prompter: Prompter, choice: str, game: Game) -> list[str]:
    actions = {action.name: action for action in (game.rolls if choice == "roll" else game.odds)}
    options = [Option("dice", "Any dice."), *(Option(a.name, a.help) for a in actions.values())]
    name = prompter.select("What?", options, "dice")
    if name not in actions:
        return ask_arguments(prompter, [Flag("DICE", "Which dice, such as 3d6+2?", required=True)])
    return [name, *ask_flags_of(prompter, actions[name])]
