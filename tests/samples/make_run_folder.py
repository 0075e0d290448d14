"""Makes the stored run of today's folder format: `python tests/samples/make_run_folder.py`.

Once a format has been released, its folder must never be made again: it stands for the runs that users
have kept. A new format gets a new folder beside it.
"""

import shutil
from contextlib import chdir
from pathlib import Path

import fairdeal
from simulator.runs.folder import FORMAT

SAMPLES = Path(__file__).resolve().parent

if __name__ == "__main__":
    out = SAMPLES / f"run-format-{FORMAT}"
    shutil.rmtree(out, ignore_errors=True)
    with chdir(SAMPLES.parents[1] / "examples"):  # the manifest keeps the names as they are given
        fairdeal.simulate(
            deck="my-deck.csv",
            words="week3.txt",
            bots=["greedy", "random"],
            deal_size=5,
            rule="picture-bonus",
            games=120,
            seed=1,
            no_report=True,
            out=out,
        )
    (out / ".lock").unlink(missing_ok=True)
