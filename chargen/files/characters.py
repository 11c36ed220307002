"""One saved record as a character of the game that it names."""

from chargen import games
from chargen.engine import keypaths
from chargen.engine.character import KINDS, Character, build, key_hint, rules_for
from chargen.engine.interview import Interview
from chargen.engine.keypaths import Record
from chargen.engine.questions import Choice, Stage, YesNo
from chargen.errors import RuleError

# Keys that shared code looks after, whatever the game.
ENVELOPE = ("format", "game", "kind", "bend_rules", "house", "undo", "derived")


def read_character(record: Record, house_rules: Record | None = None) -> Character:
    """The character in a saved record. Raises RuleError only for values that cannot be read.

    `house_rules` are laid over any that the record carries.
    """
    envelope = Interview(record)
    game_name = envelope(Choice("game", "Game", games.names(), default=games.DEFAULT))
    kind_name = envelope(Choice("kind", "Kind", KINDS, default="hero"))
    bend_rules = envelope(YesNo("bend_rules", "Bend rules", default=False, stage=Stage.STATE))
    if envelope.problems:
        raise RuleError(envelope.problems)
    try:
        rules = rules_for(games.load(game_name), _overlaid(envelope.peek("house"), house_rules))
    except RuleError as error:
        raise RuleError(p._replace(key=f"house.{p.key}") for p in error.problems) from None

    ask = Interview(record)
    character = build(rules, kind_name, ask)
    if fatal := [problem for problem in character.problems if problem.fatal]:
        raise RuleError(fatal)
    character.bend_rules, character.undo = bend_rules, envelope.peek("undo")
    _keep_unknown(character, record, (*ENVELOPE, *ask.asked))
    ask.close()
    return character


def _keep_unknown(character: Character, record: Record, known: tuple[str, ...]) -> None:
    character.unknown = keypaths.unasked(record, known)
    for path, _ in character.unknown:
        key = ".".join(path)
        advice = key_hint(path, known) if len(character.warnings) < 20 else ""
        character.warnings.append(f"{key}: is not a known key, and is kept as it is{advice}")


def _overlaid(saved: object, newer: Record | None) -> object:
    if not (newer and isinstance(saved, dict)):
        return newer or saved
    result = dict(saved)
    for name, part in newer.items():
        older = result.get(name)
        result[name] = older | part if isinstance(older, dict) and isinstance(part, dict) else part
    return result
