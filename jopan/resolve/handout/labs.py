"""Finds the earlier labs that a lab needs, by the names that their code reads and sets."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from jopan.model.nodes import Lab
from jopan.model.spelling import without_magics

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class _Names(NamedTuple):
    read: set[str]  # Before the lab has set them.
    bound: set[str]
    changed: set[str]  # As by `model.fit(x)` or `table["a"] = 1`.
    imported: set[str]


def needed_labs(labs: list[Lab], shown: list[Lab]) -> list[Lab]:
    """Return those of a chapter's labs that must run before the ones `shown`, last first."""
    running = [(lab, _names(lab.code)) for lab in labs if lab.runs]
    # `plt.plot(x)` changes nothing that a later lab reads.
    modules = {name for _, names in running for name in names.imported}
    places = {lab.at for lab in shown}
    missing: set[str] = set()
    needed = []
    for lab, names in reversed(running):
        if lab.at not in places:
            if missing.isdisjoint(names.bound | (names.changed - modules)):
                continue
            needed.append(lab)
        missing = (missing - names.bound) | names.read
    return needed


def _names(code: str) -> _Names:
    names = _Names(set(), set(), set(), set())
    try:
        for statement in ast.parse(without_magics(code)).body:
            _note(statement, names)
    except (SyntaxError, ValueError, RecursionError):  # A lab may show just that error.
        pass
    return names


def _note(node: ast.AST, names: _Names) -> None:
    """Add what a piece of code does with names, in the order that it runs."""
    match node:
        case ast.Name(name, ast.Store()):
            names.bound.add(name)
        case ast.Name(name) | ast.AugAssign(ast.Name(name)) if name not in names.bound:
            names.read.add(name)
        case ast.alias(name, alias):
            names.bound.add(name := alias or name.partition(".")[0])
            names.imported.add(name)
        case ast.Expr(ast.Call(ast.Attribute() as method)):
            names.changed.update(_owner(method))
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            names.changed.update(_owner(node))
    if isinstance(node, _DEFINITIONS):
        names.bound.add(node.name)
    if isinstance(node, _SCOPES):
        names.read.update(_free(node) - names.bound)
        return
    parts = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
        parts.reverse()  # The value comes before its targets.
    for part in parts:
        _note(part, names)


def _owner(node: ast.expr) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id


def _free(scope: ast.AST) -> set[str]:
    inside = list(ast.walk(scope))
    used = [node for node in inside if isinstance(node, ast.Name)]
    own = {node.id for node in used if isinstance(node.ctx, ast.Store)}
    own.update(node.arg for node in inside if isinstance(node, ast.arg))
    return {node.id for node in used} - own
