// Replace each .py file under a folder by its bytecode, as Pyodide's own Python makes it. A phone
// would otherwise spend seconds compiling at every visit.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/tree", process.argv[2]);
pyodide.runPython(`
import pathlib, py_compile
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for path in list(pathlib.Path("/tree").rglob("*.py")):
    name = "/".join(path.parts[3:])
    py_compile.compile(path, f"{path}c", name, doraise=True, invalidation_mode=unchecked)
    path.unlink()
`);
