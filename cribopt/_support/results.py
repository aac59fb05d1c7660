"""What every result shares: JSON fields, a table of records and a notebook display."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Z95 = 1.959964  # The standard errors on each side of a 95% interval.


def plain(value: Any) -> Any:
    """A value as the dicts, lists and scalars of JSON, without its private fields."""
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, str):
        return str(value)
    if is_dataclass(value):
        return _public_fields(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    # NumPy's scalars, known by their method so that NumPy need not be imported.
    return value.item() if hasattr(value, "item") else value


def _public_fields(value: Any) -> dict[str, Any]:
    names = (field.name for field in fields(value) if not field.name.startswith("_"))
    return {name: plain(getattr(value, name)) for name in names}


class Result:
    """The base of the frozen dataclasses that the library returns."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The fields that `--format json` prints."""
        return _public_fields(self)


class TableResult(Result):
    """A result that is also a table."""

    __slots__ = ()

    def _records(self) -> list[dict[str, Any]]:
        """One flat dict a row, as `--format csv` prints them."""
        raise NotImplementedError

    def _columns(self) -> list[str]:
        """The column names. A table that can be empty overrides this."""
        return list(self._records()[0])

    def to_frame(self) -> "pd.DataFrame":
        """The rows as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self._records(), columns=self._columns())

    def _repr_html_(self) -> str:
        frame = self.to_frame().dropna(axis="columns", how="all")
        return frame.to_html(index=False, max_rows=60, na_rep="", float_format="{:.3f}".format)


def columns_of(result: TableResult) -> list[str]:
    return result._columns()


def rows_of(result: TableResult) -> list[Sequence[Any]]:
    """The header and then the rows that `--format csv` prints."""
    columns = columns_of(result)
    return [columns, *([record.get(name) for name in columns] for record in result._records())]
