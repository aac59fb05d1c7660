"""Run the notebooks and save their outputs. With --check, run them and save nothing.

Two runs on the same tables write the same bytes, so a diff shows only what really changed.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

FOLDER = Path(__file__).parent
SECONDS_A_CELL = 900
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def executed(path: Path) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook, timeout=SECONDS_A_CELL, record_timing=False, coalesce_streams=True
        )
        kernel = client.create_kernel_manager()
        if os.name == "posix":  # A private socket, where there is one, instead of a port.
            kernel.transport, kernel.ip = "ipc", str(Path(scratch) / "kernel")
        # No kernel that the user has installed may stand in for this Python's own.
        kernel.kernel_spec_manager.kernel_dirs = []
        client.execute(cwd=scratch, env=os.environ | {"IPYTHONDIR": scratch})
    notebook.metadata = nbformat.from_dict(METADATA)
    return notebook


def warnings_in(notebook: nbformat.NotebookNode) -> list[str]:
    """Anything on standard error. It would also put this machine's paths in the notebook."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [output.text for output in outputs if output.get("name") == "stderr"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="which to run (default: all)")
    parser.add_argument("--check", action="store_true", help="run them without saving")
    arguments = parser.parse_args()
    for path in arguments.notebooks or sorted(FOLDER.glob("*.ipynb")):
        if not path.is_file():
            parser.error(f"there is no notebook {path}")
        print(path.name, flush=True)
        try:
            notebook = executed(path)
        except CellExecutionError as error:
            sys.exit(f"{path.name} failed:\n{error}")
        if warnings := warnings_in(notebook):
            sys.exit(f"{path.name} warned:\n{''.join(warnings)}")
        if not arguments.check:
            nbformat.write(notebook, path)


if __name__ == "__main__":
    main()
