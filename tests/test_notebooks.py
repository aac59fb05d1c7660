"""The committed notebooks. `notebooks/refresh.py --check` is what runs them."""

import re
from pathlib import Path

import nbformat
import pytest

import cribopt

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_asks_answers_and_uses_only_public_names(path):
    cells = nbformat.read(path, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    code = [cell for cell in cells if cell.cell_type == "code"]
    source = "\n".join(cell.source for cell in code)
    assert prose.splitlines()[0].endswith("?")
    assert re.findall(r"^## .*", prose, re.MULTILINE)[-1] == "## The answer"
    assert set(re.findall(r"cribopt\.(\w+)", source)) <= set(cribopt.__all__)
    assert "._" not in source
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert not any(
        output.output_type == "error" or output.get("name") == "stderr" for output in outputs
    )
