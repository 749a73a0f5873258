"""Walks and rebuilds the document tree. A node's children are read off its fields' types, so that
no stage can miss what a caption, a cell or a footnote holds."""

import inspect
import typing
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from operator import is_
from typing import Any, TypeVar

from msgspec.structs import replace

from jopan.model import nodes
from jopan.model.nodes import OUTPUTS, Element, Node, Outputs

N = TypeVar("N", bound=Node)


def _holds_nodes(annotation: Any) -> bool:
    if typing.get_origin(annotation) is not tuple:
        return False
    item = typing.get_args(annotation)[0]
    kinds = typing.get_args(item) or (item,)
    return all(kind in ("Inline", "Block") or issubclass(kind, Node) for kind in kinds)


def _child_fields(kind: type[Node]) -> tuple[str, ...]:
    declared = (inspect.get_annotations(base) for base in reversed(kind.__mro__))
    return tuple(name for each in declared for name, of in each.items() if _holds_nodes(of))


NODE_TYPES = (*typing.get_args(nodes.Inline | nodes.Block | nodes.Member), nodes.Document)
_CHILD_FIELDS = {kind: _child_fields(kind) for kind in NODE_TYPES}
LEAVES = frozenset(kind for kind, names in _CHILD_FIELDS.items() if not names)


def children(node: Node) -> tuple[Node, ...]:
    """Return what a node holds, in reading order."""
    found: tuple[Node, ...] = ()
    for name in _CHILD_FIELDS[type(node)]:
        found += getattr(node, name)
    return found


def flatten(roots: Iterable[Node]) -> list[Node]:
    """Return these nodes and all below them, in reading order."""
    found: list[Node] = []

    def add(siblings: Iterable[Node]) -> None:
        for node in siblings:
            found.append(node)
            if names := _CHILD_FIELDS[type(node)]:
                for name in names:
                    add(getattr(node, name))

    add(roots)
    return found


@cache
def subtypes(*kinds: type[Node]) -> frozenset[type[Node]]:
    """`type(node) in subtypes(…)` is several times quicker than `isinstance` with these classes."""
    return frozenset(kind for kind in NODE_TYPES if issubclass(kind, kinds))


PLAIN_LEAVES = LEAVES - subtypes(Element)  # Text, math and the like, which most nodes are.


def of_type(found: Iterable[Node], *kinds: type[N]) -> Iterator[N]:
    wanted = subtypes(*kinds)
    chosen: Iterator[Any] = (node for node in found if type(node) in wanted)
    return chosen


def find(roots: Iterable[Node], *kinds: type[N]) -> Iterator[N]:
    """Yield the nodes of some types, at any depth, in reading order."""
    return of_type(flatten(roots), *kinds)


def with_children(node: N, change: Callable[[Any], tuple[Any, ...]]) -> N:
    """Return a node with `change` applied to each sequence that it holds, such as its caption.

    Where `change` returns the sequence itself every time, this returns the node itself.
    """
    for name in _CHILD_FIELDS[type(node)]:
        if (old := getattr(node, name)) and (new := change(old)) is not old:
            node = replace(node, **{name: new})
    return node


def mapped(
    siblings: tuple[N, ...], change: Callable[[Any], Any], skipping: Container[type] = ()
) -> tuple[N, ...]:
    """Return each node changed, unless its type is skipped, or the sequence itself if none was."""
    new = None
    for index, old in enumerate(siblings):
        if type(old) not in skipping and (node := change(old)) is not old:
            new = new or list(siblings)
            new[index] = node
    return tuple(new) if new else siblings


def unless_same(old: tuple[N, ...], new: list[N]) -> tuple[N, ...]:
    """Return the new nodes, or the old sequence itself if it has these very ones."""
    return old if len(old) == len(new) and all(map(is_, old, new)) else tuple(new)


def rewrite(
    siblings: tuple[N, ...], kinds: tuple[type[Node], ...], change: Callable[[Any], Any]
) -> tuple[N, ...]:
    """Return the trees with each node of some types changed, and then what that holds."""
    wanted = subtypes(*kinds)
    skipped = LEAVES - wanted

    def visit(node: Node) -> Node:
        if type(node) in wanted:
            node = change(node)
        return with_children(node, visit_all) if _CHILD_FIELDS[type(node)] else node

    def visit_all(each: tuple[N, ...]) -> tuple[N, ...]:
        return mapped(each, visit, skipped)

    return visit_all(siblings)


def outputs_of(node: Node) -> Outputs:
    return node.outputs if isinstance(node, Element) else OUTPUTS
