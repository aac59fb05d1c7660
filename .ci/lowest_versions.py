"""Install cribopt with the lowest versions that it declares, and run its main commands.

It needs uv and packaging, which the dev extra brings. uv finds or fetches the lowest Python.
"""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def uv(*words):
    command = [sys.executable, "-m", "uv", *words]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def check_bounds(home):
    """A bound that uv had to pass over, to suit the others, has never been tried."""
    listed = json.loads(uv("pip", "list", "--python", home, "--format", "json"))
    installed = {canonicalize_name(each["name"]): Version(each["version"]) for each in listed}
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"]
    for wanted in map(Requirement, declared):
        lowest = installed[canonicalize_name(wanted.name)]
        print(wanted.name, lowest, flush=True)
        if lowest not in (Version(each.version) for each in wanted.specifier):
            sys.exit(f"pyproject.toml says {wanted}, but {lowest} is the lowest that installs.")


def main(home):
    uv("venv", "--quiet", "--python", PROJECT["requires-python"].removeprefix(">="), home)
    install = ("pip", "install", "--quiet", "--python", home)
    # Naming the file makes its dependencies direct ones. uv would reuse an old build of cribopt.
    lowest = ("--resolution", "lowest-direct", "-r", "pyproject.toml", "--extra", "cluster")
    uv(*install, *lowest, "--refresh-package", "cribopt", ".")
    uv(*install, "--constraint", "requirements.lock", "odfpy", "xlwt")
    check_bounds(home)
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    return subprocess.run([python, ROOT / ".ci" / "main_commands.py"]).returncode


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch, "lowest")))
