"""A cache for a method that goes when its object does."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

MethodT = TypeVar("MethodT", bound=Callable[..., Any])


def remembered(method: MethodT) -> MethodT:
    """`functools.cache` on a bound method makes a cycle, and a busy server then waits for the collector."""
    name = f"_remembered_{method.__name__}"

    @wraps(method)
    def recall(self: object, *arguments: object) -> object:
        results = self.__dict__.setdefault(name, {})
        if arguments not in results:
            results[arguments] = method(self, *arguments)
        return results[arguments]

    return cast(MethodT, recall)
