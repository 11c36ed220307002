"""chargen play"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from chargen import games
from chargen.cli import options
from chargen.cli.actions import ask_action, describe_actions, find_action, parse_flags
from chargen.cli.inputs import choose_one, open_saves
from chargen.cli.options import Seed
from chargen.cli.output import Output, output_options
from chargen.cli.rewriting import Rewrite, rewriting
from chargen.dice.dealer import Dealer
from chargen.dice.notation import Roller
from chargen.engine.actions import Verb
from chargen.engine.character import Character
from chargen.engine.flags import OtherCharacter
from chargen.engine.game import Game
from chargen.engine.questions import Choice
from chargen.engine.turn import UNDO, Chooser, Turn, last_to_act, next_step, take_turn
from chargen.errors import CallError, CannotActError, RuleError
from chargen.files.finding import Search
from chargen.files.saves import load
from chargen.text import console


@click.command("play", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.Path(), metavar="FILE [VERB]...")
@options.who_many
@options.by_hand
@options.game
@options.house
@options.seed
@options.plain
@output_options(hide_layout=True)
@options.action_help
@click.pass_context
def command(
    ctx: click.Context,
    words: Sequence[str],
    who: Sequence[str],
    by_hand: Sequence[int],
    game: str | None,
    house: Path | None,
    seed: Seed,
    plain: bool,
    output: Output,
    wants_help: bool,
) -> None:
    """Apply the rules at the table to a saved character. With no verb, a menu offers them.

    The verbs come from the file's game. Those marked * also take a folder, for the whole party.

    \b
    Examples:
      chargen play zoe.pdf check DEX --skill
      chargen play party xp --danger 2
      chargen play zoe.pdf attack --help
    """
    files, rest = _split(words)
    if wants_help:
        _show_help(ctx, files, rest, game)
        return
    if not files:
        ctx.fail("Name the character's FILE.")
    with rewriting(files, game, house, output) as rewrite:
        verbs = _verbs(rewrite.party(who)[0].game)
        rest = rest or ask_action(verbs, "What happens?", plain)
        verb = find_action(verbs, rest[0], "verb")
        actors = _actors(rewrite, verb, who, plain)
        flags = parse_flags(ctx, verb, rest[1:], f"play FILE {verb.name}")
        addresses = _open_others(verb, flags, actors[0], plain)
        roller = Roller(Dealer(seed.value), by_hand)
        step = next_step(rewrite.characters)
        for actor in actors:
            others = [other.model for other in actors if other is not actor]
            own = {"actor": rewrite.file_of(actor).address(actor)}
            turn: Turn[Any] = Turn(actor, roller, others, _chooser(plain), addresses | own)
            try:
                take_turn(turn, verb, flags, step)
            except CannotActError as reason:
                if len(actors) == 1:
                    raise
                turn.character, turn.lines = actor, [f"Passing over: {reason}"]
            except RuleError as error:
                problems = [problem._replace(fatal=True) for problem in error.problems]
                raise RuleError(problems, rewrite.place(actor)) from None
            rewrite.replace(actor, turn.character, turn.lines, verb=verb.name, **turn.facts)
        options.report_dice(roller, seed)


def _verbs(game: Game) -> list[Verb[Any, Any]]:
    return [*game.verbs, UNDO]


def _actors(
    rewrite: Rewrite, verb: Verb[Any, Any], who: Sequence[str], plain: bool
) -> list[Character]:
    if not verb.party:
        if len(who) > 1:
            raise CallError(f"{verb.name} takes one --who.")
        return [choose_one(rewrite.characters, who[0] if who else None, plain)]
    actors = rewrite.party(who)
    if verb is UNDO and not who:
        actors = last_to_act(rewrite.characters) or actors[:1]
    if len({actor.game.name for actor in actors}) > 1:
        raise CallError("These characters belong to several games; play one game's at a time.")
    return actors


def _split(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The files, and the verb with its flags. A shell may have expanded a wildcard to several."""
    count = min(1, len(words))
    while count < len(words) and Path(words[count]).suffix and Path(words[count]).is_file():
        count += 1
    return list(words[:count]), list(words[count:])


def _show_help(
    ctx: click.Context, files: list[str], rest: list[str], game_name: str | None
) -> None:
    game = games.load(game_name or games.DEFAULT)
    if files and Path(files[0]).exists():
        game = open_saves(Search(files, lambda _: None), game_name, None)[0].characters[0].game
    elif files and not rest:
        rest = files if any(verb.name == files[0] for verb in _verbs(game)) else []
    if rest:
        verb = find_action(_verbs(game), rest[0], "verb")
        parse_flags(ctx, verb, ["--help"], f"play FILE {verb.name}")
    click.echo(f"{ctx.get_help()}\n\n{describe_actions(_verbs(game), f'Verbs of {game.title}')}")


def _open_others(
    verb: Verb[Any, Any], flags: dict[str, Any], actor: Character, plain: bool
) -> dict[str, str]:
    """Swap the files that flags such as --target name for characters. Returns their addresses."""
    addresses = {}
    for flag in verb.flags:
        name = flag.parameter
        who = flags.pop(f"{name}_who", None) if flag.type is OtherCharacter else None
        if flag.type is not OtherCharacter or name not in flags:
            if who:
                raise CallError(f"{flag.name}-who needs {flag.name} FILE.")
            continue
        save = load(flags[name])
        other = choose_one(save.characters, who, plain, f"{flag.name}-who")
        if other.game is not actor.game:
            raise CallError(
                f"{flags[name]}: is a {other.game.name} character, not {actor.game.name}."
            )
        flags[name], addresses[name] = other.model, save.address(other)
    return addresses


def _chooser(plain: bool) -> Chooser | None:
    def ask(question: Choice) -> str:
        from chargen.wizard import open_prompter
        from chargen.wizard.asking import options_of

        return open_prompter(plain).menu(question.prompt, options_of(question), question.default)

    return ask if plain or console.has_keyboard() else None
