import copy
import pickle

import pytest

from simulator.options import FrozenRules


def test_a_bot_can_copy_the_rules_but_not_change_them():
    rules = FrozenRules({"players": 4})
    assert copy.deepcopy(rules) == pickle.loads(pickle.dumps(rules)) == {"players": 4}
    with pytest.raises(TypeError):
        rules["players"] = 3
