"""What the user asked for, as one typed value."""

from dataclasses import dataclass
from typing import Any

from perceptron.tools.reading.source import Source

__all__: list[str] = []


@dataclass(frozen=True)
class Options:
    """Each field is the flag of the same name, and None if it is not given.
    Flags that cannot combine are refused here."""

    command: str
    source: Source = Source()
    model: str = ""
    json: bool = False
    no_bias: bool = False
    standardize: bool = False
    trace: bool = False
    visits: bool = False
    format: str | None = None
    plot: str | None = None
    replay: str | None = None
    save: str | None = None
    form: str | None = None
    mean: bool = False
    order: str | list[int] | None = None
    seed: int | None = None
    eta: Any = 1
    start: list[Any] | None = None
    max_epochs: int | None = None
    max_updates: int | None = None
    arithmetic: str = "exact"
    keep: str = "last"
    to: str = ""
    scale: int | None = None

    @property
    def bias(self) -> bool:
        return not self.no_bias

    @property
    def tables(self) -> list[str]:
        """As text, the table of visits has the updates in it too."""
        if self.visits:
            return ["trace", "visits"] if self.json else ["visits"]
        return ["trace"] if self.trace else []

    def __post_init__(self) -> None:
        batch, random = (
            self.form == "batch",
            self.order in ("random", "shuffled"),
        )
        sweeps = not batch and self.order in (None, "cyclic", "shuffled")
        if self.mean and not batch:
            raise ValueError("--mean needs --form batch")
        if batch and self.order is not None:
            raise ValueError(
                "--form batch corrects all mistakes, so it takes no --order"
            )
        if self.seed is not None and not random:
            raise ValueError("--seed needs --order random or --order shuffled")
        if self.form == "dual" and self.start is not None:
            raise ValueError(
                "--form dual starts from zero, so it takes no --start"
            )
        if self.keep == "average" and not sweeps:
            raise ValueError(
                "--keep average needs the primal or dual form, in cyclic or "
                "shuffled order"
            )
