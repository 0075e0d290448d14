"""A bot's class object as a file, so that it can go where its script or notebook cannot."""

import io
import pickle
from typing import Any

from simulator.errors import BadInput
from simulator.sources import Source
from strategies.user_code import explain

SUFFIX = ".pickle"


def class_source(bot_class: type) -> Source:
    """The class as it is now, with the globals that its methods use."""
    import cloudpickle

    try:
        return Source(bot_class.__name__ + SUFFIX, cloudpickle.dumps(bot_class))
    except Exception as error:
        raise BadInput(
            f"The bot {bot_class.__name__} cannot be sent to workers: {explain(error)}. "
            "Make open files, locks and the like in its __init__."
        ) from error


def read_class(source: Source) -> Any:
    try:
        return _FreshClasses(io.BytesIO(source.data)).load()
    except Exception as error:
        raise BadInput(
            f"The saved bot {source.name} cannot be loaded: {explain(error)}. "
            "It needs the Python and the packages that it was saved with."
        ) from error


class _FreshClasses(pickle.Unpickler):
    """Left alone, cloudpickle overwrites a class that it has seen before.

    The user's own class would then stop seeing their globals, and two versions of it would become one.
    """

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if module.startswith("cloudpickle") and name.startswith("_make_skeleton_"):
            return lambda *parts: found(*parts[:-2], None, parts[-1])  # without the class's tracking id
        return found
