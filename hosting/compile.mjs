// Replace each .py file under a folder by its bytecode, as Pyodide's own Python makes it. A phone
// would otherwise spend seconds compiling at every visit. Docstrings are left out to save memory,
// but for Pyodide's own, which it reads.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/tree", process.argv[2]);
pyodide.runPython(`
import pathlib, py_compile
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for path in list(pathlib.Path("/tree").rglob("*.py")):
    name = "/".join(path.parts[3:])
    level = 0 if "pyodide/" in name else 2
    py_compile.compile(path, f"{path}c", name, True, level, unchecked)
    path.unlink()
`);
