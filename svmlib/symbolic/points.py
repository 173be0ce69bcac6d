"""Numbers for the names in a step. Each is drawn when it is first asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import count, islice, product
from random import Random
from typing import Any

import numpy as np
import sympy as sp

from svmlib.symbolic import arithmetic
from svmlib.symbolic.arithmetic import ONE, ZERO, Inconclusive, Undefined, whole
from svmlib.symbolic.binders import LONGEST_WRITTEN_OUT, Index, Subset

ENDLESS = 80  # the entries of an endless vector that are kept

Key = tuple[Any, ...]  # a name, and then its subscripts, or "(" and its arguments
Compute = Callable[["Point"], Any]  # a Decimal, or an array of them


class Entry(Decimal):
    """A number that knows its name, so that a derivative can move it."""

    key: Key


class Unbound(Exception):
    """The expression has a free index, and must be evaluated at each of its values."""

    def __init__(self, index: Index) -> None:
        self.index = index


def is_long(value: Decimal) -> bool:
    """Whether it solves an equation to so many digits, and so is not exact."""
    return len(str(value)) > arithmetic.DIGITS / 2


def allows(kind: sp.Expr, value: Decimal) -> bool:
    """Whether a value has the properties that a symbol was declared with."""
    sign = kind.is_positive if value > 0 else kind.is_negative if value < 0 else kind.is_zero
    return sign is not False and not (kind.is_integer and value != value.to_integral_value())


@lru_cache(maxsize=1000)
def _allowed(kind: sp.Expr, pool: tuple[Decimal, ...]) -> list[Decimal]:
    return [value for value in pool if allows(kind, value)]


@dataclass
class World:
    """One value for each name. `roles` has the ranges that plain sympy symbols were given."""

    random: Random
    pool: Sequence[Decimal]
    sizes: Iterator[int]
    roles: Mapping[str, sp.Symbol]
    values: dict[Key, Entry] = field(default_factory=dict)
    kinds: dict[Key, sp.Expr] = field(default_factory=dict)
    arrays: dict[str, dict[tuple[int, ...], Any]] = field(default_factory=dict)
    read: dict[Key, None] = field(default_factory=dict)  # what the last evaluation looked at
    is_rough: bool = False  # whether it took a limit, or cut an endless vector short

    def set(self, key: Key, value: Decimal) -> None:
        self.values[key] = entry = Entry(value)
        entry.key = key
        self.arrays.pop(key[0], None)

    def get(self, key: Key, kind: sp.Expr, draw: Callable[[], int] | None = None) -> Entry:
        if key not in self.values:
            self.kinds[key] = kind
            self.set(key, Decimal(draw()) if draw else self.drawn(kind))
        self.read[key] = None
        value = self.values[key]
        if is_long(value):
            arithmetic.mark_rounded()
        return value

    def drawn(self, kind: sp.Expr) -> Decimal:
        options = _allowed(kind, tuple(self.pool))
        return self.random.choice(options or [ONE if allows(kind, ONE) else -ONE])


@dataclass
class Point:
    """A world, and the values of the indices of the sums that are being worked out."""

    world: World
    bound: Mapping[Any, Any]

    def at(self, values: Mapping[Any, Any]) -> "Point":
        return Point(self.world, {**self.bound, **values})

    def symbol(self, symbol: sp.Symbol) -> Decimal:
        if symbol in self.bound:
            return self.bound[symbol]
        if isinstance(symbol, Subset):
            return Decimal(len(self.members(symbol)))
        if isinstance(symbol, Index):
            return self._free_index(symbol)
        name, world = symbol.name.partition("#")[0], self.world
        role = world.roles.get(name, symbol)
        if isinstance(role, Index):
            return self.symbol(role)
        is_size = role.is_integer and role.is_positive
        return world.get((name,), role, world.sizes.__next__ if is_size else None)

    def _free_index(self, index: Index) -> Decimal:
        if not index.particular:
            raise Unbound(index)
        values = list(islice(self.run(*index.span), LONGEST_WRITTEN_OUT))
        if not values:
            raise Undefined
        first = values[:4]
        value = self.world.get((index.letter,), index, lambda: int(self.world.random.choice(first)))
        if value not in values:
            raise Undefined
        return value

    def members(self, subset: Subset) -> list[Decimal]:
        """A subset that is not empty. An unknown number says of each point whether it is in."""
        name, points = subset.name.partition("#")[0], list(self.run(sp.S.One, subset.whole))
        coin, bit = lambda: self.world.random.randrange(2), sp.Dummy(integer=True)
        return [n for n in points if self.world.get((name, n), bit, coin) > 0] or points[:1]

    def count(self, size: sp.Expr) -> Decimal:
        """The value of the end of a range."""
        if size.is_Integer:
            return Decimal(size.p)
        if size.is_Symbol:
            return self.symbol(size)
        value = size.xreplace({s: whole(self.symbol(s)) for s in size.free_symbols})
        return Decimal(int(value)) if value != sp.oo else arithmetic.INFINITY

    def run(self, low: sp.Expr, high: sp.Expr) -> Iterable[Decimal]:
        return between(self.count(low), self.count(high))

    def each(self, index: Index) -> Iterator["Point"]:
        return (self.at({index: value}) for value in self.run(*index.span))

    def shape(self, axes: Sequence[Any]) -> tuple[int, ...]:
        return tuple(map(self._length, axes))

    def _length(self, axis: Any) -> int:
        length = 0
        for block in axis:
            places = 1
            for low, high in block:
                places *= (
                    ENDLESS if high is sp.oo else len(_span(self.count(low), self.count(high)))
                )
            length += places
        return length

    def zeros(self, axes: Sequence[Any]) -> Any:
        return np.full(self.shape(axes), ZERO, dtype=object) if axes else ZERO

    def array(self, name: str, kind: sp.Expr, axes: Sequence[Any]) -> Any:
        shape, world = self.shape(axes), self.world
        if shape not in world.arrays.get(name, ()):
            keys = [(name, *place) for place in product(*(range(1, n + 1) for n in shape))]
            entries = np.array([world.get(key, kind) for key in keys], dtype=object)
            long = any(map(is_long, entries))
            found = entries.reshape(shape), dict.fromkeys(keys), long
            world.arrays.setdefault(name, {})[shape] = found
        entries, read, long = world.arrays[name][shape]
        world.read.update(read)
        if long:
            arithmetic.mark_rounded()
        return entries

    def listed(self, indices: Sequence[Index], entry: Compute) -> Any:
        """The entries for each value of the indices, end to end."""
        endless = sum(index.high == sp.oo for index in indices)
        if endless > 1:
            raise Inconclusive
        ranges = [
            list(islice(self.run(*index.span), ENDLESS if index.high == sp.oo else None))
            for index in indices
        ]
        points = (self.at(dict(zip(indices, place, strict=True))) for place in product(*ranges))
        values = [np.ravel(entry(point)) for point in points]
        if endless and values:
            arithmetic.mark_rounded()
            self.world.is_rough = True
            if max(map(arithmetic.size, values[-3:])) > Decimal("1e-15"):
                raise Inconclusive
        return np.concatenate([np.empty(0, dtype=object), *values])

    def unknown(self, name: str, arguments: Iterable[Any], symmetric: bool = False) -> Decimal:
        """The value of a function about which nothing is known: any number, the same each time."""
        parts = [tuple(round(x, 30).normalize() for x in np.ravel(part)) for part in arguments]
        return self.world.get((name, "(", *(sorted(parts) if symmetric else parts)), _ANY)

    def _moving(self, compute: Compute, variable: Decimal) -> Callable[[Decimal], Any]:
        if not isinstance(variable, Entry):
            raise Inconclusive

        def moved(value: Decimal) -> Any:
            self.world.set(variable.key, value)
            try:
                return compute(self)
            finally:
                self.world.set(variable.key, variable)

        return moved

    def derivative(self, compute: Compute, variable: Any) -> Any:
        """By one number, or by each entry of an array in turn."""
        if isinstance(variable, Decimal):
            return arithmetic.slope(self._moving(compute, variable), variable)
        return np.array([self.derivative(compute, part) for part in variable], dtype=object)

    def limit(self, compute: Compute, variable: Decimal, point: Decimal, side: int) -> Any:
        self.world.is_rough = True
        return arithmetic.limit(self._moving(compute, variable), point, [side] if side else [1, -1])


_ANY = sp.Dummy(real=True)


def between(first: Decimal, last: Decimal) -> Iterable[Decimal]:
    if last.is_infinite():
        return map(Decimal, count(whole(first)))
    return map(Decimal, _span(first, last))


def _span(first: Decimal, last: Decimal) -> range:
    if last - first > LONGEST_WRITTEN_OUT:
        raise Inconclusive
    return range(whole(first), whole(last) + 1)


def added(terms: Iterable[Any], endless: bool, start: Any = ZERO) -> Any:
    return arithmetic.series(terms, start) if endless else sum(terms, start)
