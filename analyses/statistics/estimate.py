"""A figure with its interval."""

import math
from dataclasses import dataclass

ALPHA = 0.05  # how often an interval may miss; divide it by their number to correct for many


@dataclass(frozen=True)
class Estimate:
    """An end is infinite where the games played cannot bound it."""

    value: float
    low: float
    high: float

    @property
    def bounded(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    @property
    def halfwidth(self) -> float:
        return (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval is on that side of zero, else 0."""
        return (self.low > 0) - (self.high < 0)

    def within(self, floor: float, ceiling: float) -> "Estimate":
        """Cut to what is possible. The value always stays inside."""
        low, high = min(max(self.low, floor), self.value), max(min(self.high, ceiling), self.value)
        return Estimate(float(self.value), float(low), float(high))

    def hull(self, other: "Estimate") -> "Estimate":
        """Wide enough to take in another interval."""
        return Estimate(self.value, min(self.low, other.low), max(self.high, other.high))

    def as_json(self) -> dict[str, float | None]:
        """For JSON and tables, with None for an open end."""
        numbers = {"value": self.value, "low": self.low, "high": self.high}
        return {name: number if math.isfinite(number) else None for name, number in numbers.items()}


ZERO = Estimate(0.0, 0.0, 0.0)  # exactly, with no doubt


def columns(figure: Estimate | None, name: str = "") -> dict[str, float | None]:
    """As `plain`, or under NAME, NAME_low and NAME_high. All are None if there is no figure."""
    keys = (name, f"{name}_low", f"{name}_high") if name else ("value", "low", "high")
    return dict(zip(keys, figure.as_json().values(), strict=True)) if figure else dict.fromkeys(keys)
