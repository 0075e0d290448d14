"""`./run` hides a failure to precompile, so only this test would notice one."""

import re
import subprocess
import sys
from importlib.metadata import packages_distributions

from tests.support import ROOT


def test_the_engine_compiles_before_the_other_libraries_are_installed():
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    later = set(re.findall(r'^    "([\w-]+)>=[^"]*",$', project, re.MULTILINE))
    absent = [
        name for name, owners in packages_distributions().items() if later & set(map(str.lower, owners))
    ]
    assert "pandas" in absent and "numba" not in absent
    program = f"""
import sys
sys.modules.update(dict.fromkeys({absent}))
from tools.precompile import precompile
from strategies.spelled_out.seats import _play
precompile()
print(len(_play.signatures))
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "1\n", done.stderr
