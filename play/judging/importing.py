"""Finding a user's function by its name."""

import os
import pkgutil
import sys
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path

from ...runtime.errors import quoted
from ..errors import AgentError
from .asking import Strategy
from .guards import described


def _run_file(path: Path) -> object:
    """As a module that can import its neighbours, and whose name may be that of another."""
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader  # as for any .py file
    module = module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    sys.path.insert(0, str(path.parent))
    spec.loader.exec_module(module)
    return module


def imported(name: str) -> Strategy:
    """The function of `module:function` or `path/file.py:function`."""
    place, _, attribute = name.rpartition(":")
    if not all(map(str.isidentifier, attribute.split("."))):
        raise AgentError(f"{quoted(name)} is neither like package.module:function nor a URL with http://")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = (
            _run_file(Path(place).absolute()) if place.endswith(".py") else pkgutil.resolve_name(f"{place}:")
        )
        function: Strategy = attrgetter(attribute)(module)
    except Exception as error:
        raise AgentError(f"cannot load {quoted(name)}: {described(error)}") from error
    if not callable(function):
        raise AgentError(f"{quoted(name)} is not a function of a position and the last move")
    return function
