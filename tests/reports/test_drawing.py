"""Charts that are drawn in other processes."""

import os
import pickle
import subprocess
import sys

import pytest

from reports.charts.drawing import draw
from tests.reports.samples import every_chart
from tests.support import ROOT

SCRIPT = """
import pickle, sys
from reports.charts import drawing

if __name__ == "__main__":
    drawing.prepare_to_draw(2)
    charts = pickle.load(sys.stdin.buffer)
    drawn = drawing.draw(charts)
    pickle.dump(([drawn[id(chart)] for chart in charts], "matplotlib" in sys.modules), sys.stdout.buffer)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs to fork")
def test_they_are_the_same_and_nothing_is_imported_from_the_working_folder(tmp_path):
    charts, working = every_chart("a")[:3], tmp_path / "working"
    working.mkdir()
    (working / "pprint.py").write_text("open('shadowed', 'w')")
    (tmp_path / "script.py").write_text(SCRIPT)
    said = subprocess.check_output(
        [sys.executable, tmp_path / "script.py"],
        input=pickle.dumps(charts),
        cwd=working,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
    )
    here = draw(charts)
    assert pickle.loads(said) == ([here[id(chart)] for chart in charts], False)
    assert not (working / "shadowed").exists()
