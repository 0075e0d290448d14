"""Charts as plain data. Each draws itself on an `ax`, and only `rendering` imports matplotlib."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, kw_only=True)
class Chart(ABC):
    title: str  # the finding, as a sentence
    label: str  # what is measured; the unit is added to it
    unit: str  # as in a Metric
    caption: str = ""  # set under it, after the `key`
    name: str = ""  # of its files; by default it comes from the label
    key: ClassVar[str] = ""  # how to read any chart of its kind

    @property
    def note(self) -> str:
        return f"{self.key} {self.caption}".strip()

    @property
    @abstractmethod
    def height(self) -> float:
        """The inches that it needs, without its title."""

    @abstractmethod
    def draw(self, ax: "Axes") -> None:
        """Draws everything but the title."""

    @abstractmethod
    def describe(self) -> str:
        """The figures in words, for a reader who cannot see the chart."""

    @property
    def alt(self) -> str:
        return f"{self.title.rstrip('.')}. {self.describe()}"
