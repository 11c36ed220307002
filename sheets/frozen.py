"""Dataclasses that never change once they are made, and so serve as keys.

`dataclass(frozen=True)` would do, but it takes several times as long to define a class and to make
an instance, and it hashes a whole tree of blocks again at each level. Here it is mypy that refuses
an assignment, and a value remembers its hash.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, dataclass_transform


class Frozen:
    """The base of a class that is decorated with `frozen`. It is equal by its type and fields."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _values_of: ClassVar[Callable[[object], object]]
    _hash: int | None = None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(type(self)._values_of(self))
        return self._hash

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return type(other) is kind and kind._values_of(self) == kind._values_of(other)

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in self.__dataclass_fields__)
        return f"{type(self).__name__}({', '.join(fields)})"


F = TypeVar("F", bound=Frozen)


@dataclass_transform(frozen_default=True)
def frozen(kind: type[F]) -> type[F]:
    dataclass(kind, eq=False, repr=False)
    kind._values_of = attrgetter("__class__", *kind.__dataclass_fields__)
    return kind


def freeze(owner: object, *names: str) -> None:
    """Turn the named sequences of a frozen value into tuples, so that it can be hashed."""
    for name in names:
        if type(items := getattr(owner, name)) is not tuple:
            object.__setattr__(owner, name, tuple(items))
