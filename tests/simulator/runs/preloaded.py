"""What every forked process would otherwise spend its first seconds on."""

import gc
from contextlib import suppress
from importlib import import_module

import fairdeal

for module in (
    "fairdeal.cli.dispatch",
    "pandas",
    "reports.writing",
    "tests.support",
    "distributed.cli.dask_worker",
):
    with suppress(ImportError):
        import_module(module)
for game in ("spelled-out", "alphabeetles"):
    fairdeal.simulate(game=game, games=1, jobs=1, no_styles=True)
gc.freeze()
