"""The files that put Python, NumPy and cribopt in a browser."""

import gzip
import io
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from functools import partial
from itertools import product
from pathlib import Path

from cribopt._rules.position import USUAL_TARGETS
from cribopt._rules.variant import TABLES
from cribopt._sheets.write import PAPERS, write_sheet
from cribopt._solve.pegging import strategy
from cribopt._support.parallel import run_tasks
from cribopt._tables import keeps, store
from cribopt._web.routes.sheet import BUILT_BEFOREHAND, built_name

HERE = Path(__file__).resolve().parent
PYODIDE = HERE.parent / "node_modules/pyodide"
XNNPACK = (
    HERE.parent / "node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm"
)
# Only the solver and the commands read these. The page always faces a skilled opponent.
UNREAD = (strategy.FILE, keeps.LEAD_VALUE_FILE, *map(keeps.VALUE_FILES.get, ("tips", "random")))
# Nothing imports these in a browser.
UNUSED = shutil.ignore_patterns(
    *("__pycache__", "tests", "testing", "f2py", "include", "page", "_cli", "_solve", "_data"),
    *("*.pyi", "*.a", "*.pxd", "*_tests.*.so"),
    *("_pyrepl", "doctest.py", "pdb.py", "pydoc.py", "unittest"),
)
# On iOS 18, WebAssembly's garbage-collected types crash the tab (bugs.webkit.org/293113). Pyodide
# uses them in two small modules, and has JavaScript for a browser that cannot compile those. A page
# cannot tell every iPhone's version, so all browsers get the JavaScript.
NO_GC = "(()=>{throw new WebAssembly.CompileError})()"
GC_MODULES = {
    "pyodide.asm.mjs": r"(?<=trampolineModule=)getWasmTrampolineModule\(\)",
    "pyodide.mjs": r"WebAssembly\.compile\(\w+\)",
}


def zipped(files):
    """The same bytes for the same files, so that an update fetches only what has changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def files_under(folder):
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def wheels(folder):
    """pip checks each against its hash."""
    runs_on = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--only-binary", ":all:", "--require-hashes", "--dest", folder]
    command += ["--platform", f"pyemscripten_{runs_on['abi_version']}_wasm32"]
    command += ["--python-version", runs_on["python"], "--requirement", HERE / "wheels.txt"]
    subprocess.run(command, check=True)
    return sorted(folder.glob("*.whl"))


def programs(scratch):
    """Each file by its name. `workbooks` is loaded only to import a file."""
    tree = scratch / "tree"
    for wheel in wheels(scratch / "wheels"):
        part = "numpy" if wheel.name.startswith("numpy") else "workbooks"
        shutil.unpack_archive(wheel, scratch / part, "zip")
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", scratch / "python_stdlib")
    for part in ("numpy", "workbooks", "python_stdlib"):
        shutil.copytree(scratch / part, tree / part, ignore=UNUSED)
    shutil.copytree(HERE.parent / "cribopt", tree / "cribopt/cribopt", ignore=UNUSED)
    shutil.copy(HERE.parent / "LICENSE", tree / "cribopt/cribopt")
    subprocess.run(["node", HERE / "compile.mjs", tree], check=True)
    files = {f"{part.name}.zip": zipped(files_under(part)) for part in sorted(tree.iterdir())}
    # Many hosts would send these as they are, at three times the size.
    for name, wasm in (("python.bin", PYODIDE / "pyodide.asm.wasm"), ("xnnpack.bin", XNNPACK)):
        files[name] = gzip.compress(wasm.read_bytes(), mtime=0)
    files["pyodide-lock.json"] = (PYODIDE / "pyodide-lock.json").read_bytes()
    return files | {name: without_gc(name) for name in GC_MODULES}


def without_gc(name):
    script, changes = re.subn(GC_MODULES[name], NO_GC, (PYODIDE / name).read_text("utf-8"))
    if changes != 1:
        sys.exit(f"{name} has changed. See whether GC_MODULES in {__file__} is still needed.")
    return script.encode()


def notices():
    """What the licences of the bundled programs ask of anyone who passes them on."""
    pyodide = json.loads((PYODIDE / "package.json").read_text())
    wheels = re.findall(r"^(\S+)==(\S+)", (HERE / "wheels.txt").read_text(), re.MULTILINE)
    return "\n\n".join(
        [
            f"cribopt\n\n{(HERE.parent / 'LICENSE').read_text()}",
            f"It includes Pyodide {pyodide['version']}, under the Mozilla Public License 2.0\n"
            "(https://mozilla.org/MPL/2.0/). Its source is at https://github.com/pyodide/pyodide.\n"
            "In each of its two scripts, one call is changed to throw WebAssembly.CompileError.",
            "These are included too, and each one's licence is with it in the folder engine:\n"
            + ", ".join(map(" ".join, wheels)),
            (HERE / "simd-licences.txt").read_text(),
            "Pyodide includes Python, whose licence follows.",
            Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text(encoding="utf-8"),
        ]
    )


def table_files(scratch, table):
    """Its sheets, and the stored tables that the page reads."""
    names = [name for name in store.manifest() if store.table_of(name) == table]
    files = {name: store.read(name) for name in names if not name.endswith(UNREAD)}
    files[store.MANIFEST] = (store.folder() / store.MANIFEST).read_bytes()
    for kind, paper, target in product(BUILT_BEFOREHAND, PAPERS, USUAL_TARGETS):
        path = scratch / f"{table.title}.pdf"
        write_sheet(path, kind=kind, paper=paper, target=target, **table.options)
        files[built_name(table, kind, paper, target)] = path.read_bytes()
    return zipped({f"cribopt/_data/{name}": content for name, content in files.items()})


def tables(scratch):
    packs = run_tasks(partial(table_files, scratch), TABLES, total=len(TABLES))
    return {f"{table.title}.zip": pack for table, pack in zip(TABLES, packs, strict=True)}
