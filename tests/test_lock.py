"""The lock file keeps up with pyproject.toml, and works anywhere."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PINS = [
    line
    for line in (ROOT / "requirements.lock").read_text().splitlines()
    if not line.startswith("#")
]


def test_the_lock_holds_only_exact_versions():
    for pin in map(Requirement, PINS):
        assert (pin.url, [each.operator for each in pin.specifier]) == (None, ["=="])


def test_every_dependency_is_locked_at_a_version_that_fits():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [text for extra in project["optional-dependencies"].values() for text in extra]
    for wanted in map(Requirement, project["dependencies"] + extras):
        versions = [
            next(iter(pin.specifier)).version
            for pin in map(Requirement, PINS)
            if pin.name == canonicalize_name(wanted.name)
        ]
        assert versions, f"{wanted.name} is not locked. Run: make lock"
        assert all(version in wanted.specifier for version in versions), "Run: make lock"
