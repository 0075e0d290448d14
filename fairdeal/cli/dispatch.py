"""Finds the command that a line names, runs it, and turns whatever stops it into an exit status."""

import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module

import click

from analyses.registry import KEYS, STUDIES
from analyses.study import MAIN_STUDY
from fairdeal.cli import terminal
from fairdeal.cli.studies import command_for
from simulator.errors import BadInput, FairdealError, unknown
from simulator.games import GAME_FOLDERS, find_game
from simulator.user_code.consent import asking

# Listed here so that --help imports none of them.
COMMANDS = {
    "new": "Start a card game of your own from a kind of game.",
    "studio": "Ask questions and play games in a browser.",
    "rules": "List a game's options and what house rules can say.",
    "bots": "List the bots, tables and vocabularies.",
    "deck": "Show how a deck was read, and what is wrong with it.",
    "check": "Test your own game for mistakes.",
    "replay": "Tell one game move by move.",
    **{name: study.summary for name, study in STUDIES.items() if name != MAIN_STUDY},
    "resume": "Finish or extend a run.",
    "report": "Rebuild a run's report without playing.",
}
DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def dispatch(arguments: Sequence[str] | None) -> int:
    with terminal.opened(), asking(cache(_confirm)):
        try:
            _run(*_split(list(sys.argv[1:] if arguments is None else arguments)))
            sys.stdout.flush()
        except click.exceptions.Exit as stop:
            return stop.exit_code
        except BrokenPipeError:
            _abandon_stdout()
        except KeyboardInterrupt as interruption:
            return _stop("Interrupted.", interruption, INTERRUPTED)
        except click.ClickException as error:
            return _stop(f"Error: {error.format_message()}", error, BAD_INPUT)
        except BadInput as error:
            return _stop(f"Error: {error}", error, BAD_INPUT)
        except (FairdealError, OSError) as error:
            return _stop(f"Error: {error}", error, FAILED)
        except MemoryError as error:
            return _stop("Error: Out of memory. Close other programs, or use fewer --jobs.", error, FAILED)
    return DONE


def _confirm(question: str) -> bool:
    """No, unless somebody is at a terminal."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    terminal.tell(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _split(words: list[str]) -> tuple[str | None, list[str]]:
    """The command's name and the other words, so that options work on either side of it."""
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    valued = {f"--{key.name}" for key in KEYS.values() if key.takes}
    places = iter(range(len(words)))
    for place in places:
        if words[place] in valued:
            next(places, None)
        elif words[place] in COMMANDS:
            return words[place], words[:place] + words[place + 1 :]
    if words and not words[0].startswith("-"):
        raise unknown("command", words[0], COMMANDS)
    return None, words


def _run(name: str | None, words: list[str]) -> None:
    study = STUDIES.get(name or MAIN_STUDY)
    command = command_for(study, COMMANDS) if study else import_module(f"fairdeal.cli.{name}").command
    title = f"simulate {name}" if name else "simulate"
    try:
        context = command.make_context(
            title, list(words), help_option_names=["-h", "--help"], max_content_width=110
        )
    except click.NoSuchOption as error:
        raise BadInput(f"{_no_such_option(error, title)} See `{title} --help`.") from None
    except click.UsageError as error:
        problem = f"{error.format_message().rstrip('.')}."
        raise BadInput(f"{problem}{_missing_equals(problem, words)} See `{title} --help`.") from None
    with context:
        command.invoke(context)


def _no_such_option(error: click.NoSuchOption, title: str) -> str:
    name = error.option_name.removeprefix("--")
    if name in KEYS:
        instead = " To change a rule in every game, use --set." if name == "rule" else ""
        return f"--{name} does not apply to `{title}`.{instead}"
    for game in GAME_FOLDERS:
        if option := find_game(game).options.get(name):
            typed = name if option.default is False else f"{name}=VALUE"
            return f"{name} is a rule. Test it with --rule {typed}, or change it in every arm with --set."
    return error.format_message()


def _missing_equals(problem: str, words: list[str]) -> str:
    """A hint for `--rule max-added 2`."""
    for flag, name, value in zip(words, words[1:], words[2:], strict=False):
        if flag in ("--rule", "--set") and "=" not in name and f"({value}" in problem:
            return f" A rule's value follows an equals sign, as in {flag} {name}={value}."
    return ""


def _stop(message: str, error: BaseException, status: int) -> int:
    """Notes on the error say how to go on, or how to replay what failed."""
    for text in (message, *getattr(error, "__notes__", ())):
        terminal.tell(text)
    try:
        sys.stdout.flush()
    except OSError:
        _abandon_stdout()
    return status


def _abandon_stdout() -> None:
    """Nobody is reading, and Python would complain on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
