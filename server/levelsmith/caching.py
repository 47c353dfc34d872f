"""Caches that the standard library lacks."""

import functools
from collections.abc import Callable, Hashable
from copy import copy
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

if TYPE_CHECKING:
    cached_property = functools.cached_property
else:

    class cached_property(functools.cached_property):  # noqa: N801 - It stands in for the standard one.
        """Takes no lock, and gives all threads the value that was finished first.

        Python 3.11 shares a lock among instances, so a long search would hold up all. Later ones let each
        thread keep its own value.
        """

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            if getattr(type(instance), self.attrname) is not self:
                return self.func(instance)  # An override asks through `super()`, and its own value is kept.
            return vars(instance).setdefault(self.attrname, self.func(instance))


def weak_cache(function: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """Remembers each result for as long as something else holds it, so the cache needs no size limit."""
    known: WeakValueDictionary[Key, Value] = WeakValueDictionary()

    def cached(key: Key) -> Value:
        value = known.get(key)
        if value is None:
            value = known[key] = function(key)
        return value

    return cached


def afresh(original: Value, **known: object) -> Value:
    """Returns a shallow copy that has forgotten its cached properties, but for those that are given."""
    other = copy(original)
    for name in vars(original):
        if isinstance(getattr(type(original), name, None), functools.cached_property):
            del vars(other)[name]
    vars(other).update(known)
    return other
