"""The vocabulary's verbs, each named after its form. `who` is the player who acts.

Every verb is a generator, even one that asks nothing today, so that compiled cards go on
working when it learns to. A `can_` twin says whether a verb can be done in full, as a cost must.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from kickdoor.runtime.data.decisions import Flow, Result

Arguments = ParamSpec("Arguments")


def instant(function: Callable[Arguments, Result]) -> Callable[Arguments, Flow[Result]]:
    """Makes a generator of a verb that asks nothing."""

    @wraps(function)
    def verb(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Flow[Result]:
        yield from ()
        return function(*arguments, **keywords)

    return verb
