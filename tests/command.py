"""The `simulate` command, typed in this process or in a real one."""

import json
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from textwrap import dedent

from fairdeal.cli import main


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def simulate(line):
    """Types `simulate LINE`."""
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(shlex.split(line))
    return Outcome(status, out.getvalue(), err.getvalue())


def python(*words):
    """Starts Python in the working folder."""
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=600)
    return Outcome(done.returncode, done.stdout, done.stderr)


def summary(line, games=40):
    """What a small run prints with --json, less its timing. The line's own flags win."""
    found = simulate(f"--games {games} --jobs 1 --no-report --json {line}").json
    del found["seconds"]
    return found


def refusal(line):
    """The message for bad input, which must come alone and leave nothing behind."""
    before = set(Path().rglob("*"))
    outcome = simulate(line)
    assert (outcome.status, outcome.out) == (2, ""), outcome
    assert f"\n{outcome.err}".count("\nError: ") == 1 and "Traceback" not in outcome.err
    assert set(Path().rglob("*")) == before
    return outcome.err


def save(name, text):
    """Writes an indented text to a file, and makes its folder."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path
