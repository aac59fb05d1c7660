"""Habits of the source that neither the linter nor the import contract can check."""

import ast
from pathlib import Path

import pytest

import cribopt

PACKAGE = Path(cribopt.__file__).parent
MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}
NAMED_TUPLES_OWN = {"_replace", "_asdict", "_fields"}


def nodes(kind):
    for name, tree in MODULES.items():
        yield from ((name, node) for node in ast.walk(tree) if isinstance(node, kind))


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLES_OWN


def defined_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


def test_no_module_reads_a_private_name_of_another():
    own = {name: set(defined_in(tree)) for name, tree in MODULES.items()}
    reads = [
        f"{name}: {ast.unparse(node)}"
        for name, node in nodes(ast.Attribute)
        if is_private(node.attr) and node.attr not in own[name]
        if ast.unparse(node.value) not in ("self", "super()", "os")
    ]
    imports = [
        f"{name}: {alias.name}"
        for name, node in nodes(ast.ImportFrom)
        for alias in node.names
        if is_private(alias.name)
    ]
    assert reads + imports == []


@pytest.mark.parametrize("habit", ["os.environ[", "os.putenv", "object.__new__"])
def test_no_module_changes_the_environment_or_skips_a_constructor(habit):
    assert [name for name, tree in MODULES.items() if habit in ast.unparse(tree)] == []
