"""Signatures and docstrings as `help()` shows them."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Any, TypedDict, TypeVar, cast

from numpy.typing import ArrayLike

Function = TypeVar("Function", bound=Callable[..., Any])


class ArrayKeywords(TypedDict, total=False):
    """What every function on arrays takes."""

    nodata: float | None
    valid: ArrayLike | None
    threads: int | None


_HELP_FOR_ARRAYS = {
    "nodata": "    A value that is invalid.\n",
    "valid": "    A boolean array that is True where a cell is data.\n",
    "cell_size": "    (height, width); by default what a DataArray's coordinates say, or else 1 × 1.\n",
}


def plain_signature(function: Function) -> Function:
    """Shows a signature without its types, which NumPy spells out over a screen. Type checkers still see them."""
    signature = inspect.signature(function)
    parameters = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    function.__dict__["__signature__"] = inspect.Signature(parameters)
    return function


def with_keywords(keywords: Any, template: Callable[..., Any]) -> Callable[[Function], Function]:
    """Spells out `**options`, of the TypedDict `keywords`, with the defaults and the help that `template` has."""

    def decorate(function: Function) -> Function:
        *own, _ = inspect.signature(function).parameters.values()
        known = dict(inspect.signature(template).parameters)
        for name in ("nodata", "valid"):
            known.setdefault(name, inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None))
        parameters = own + [parameter for name, parameter in known.items() if name in keywords.__annotations__]
        names = [parameter.name for parameter in parameters]

        @functools.wraps(function)
        def checked(*arguments: Any, **options: Any) -> Any:
            if unknown := options.keys() - names:
                raise TypeError(f"{function.__name__}() got an unexpected keyword argument {min(unknown)!r}")
            return function(*arguments, **options)

        checked.__dict__["__signature__"] = inspect.Signature([one.replace(annotation=one.empty) for one in parameters])
        checked.__doc__ = _with_help(inspect.getdoc(function) or "", names, _HELP_FOR_ARRAYS | _help_in(template))
        return cast(Function, checked)

    return decorate


def _help_in(function: Callable[..., Any]) -> dict[str, str]:
    return dict(re.findall(r"^(\w+)\n((?:    .*\n)+)", f"{inspect.getdoc(function)}\n", re.MULTILINE))


def _with_help(docstring: str, names: list[str], known: dict[str, str]) -> str:
    """Ends the list of parameters with those that it does not describe."""
    start, *rest = re.split(r"\n\n(?=(?:Raises|Examples)\n)", docstring, maxsplit=1)
    lacking = [name for name in names if name in known and f"\n{name}\n" not in start]
    return "\n".join([start, "".join(f"{name}\n{known[name]}" for name in lacking), *rest])
