"""The geometry of the charts. Places are percentages, so a chart fits any screen while its type keeps its size."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

Point = tuple[float, float]
Tick = tuple[float, str]

MOST_TICKS = 5
ROUND_STEPS = (1, 2, 5, 10)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[Tick] = ()

    def place(self, value: float) -> float:
        """From 0 at the low end to 100 at the high end."""
        return round(100 * (value - self.low) / ((self.high - self.low) or 1), 2)


@dataclass(frozen=True)
class Line:
    name: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    lines: Sequence[Line]

    def place(self, x: float, y: float) -> Point:
        """Measured from the top left, as SVG does."""
        return self.x.place(x), round(100 - self.y.place(y), 2)

    def path(self, line: Line) -> str:
        return "M" + " ".join("{},{}".format(*self.place(*point)) for point in line.points)


def spanning(values: Iterable[float], label: Callable[[float], str] = "{:zg}".format) -> Axis:
    """The shortest axis that holds these values and has a few ticks at round numbers."""
    low, *_, high = sorted([*values] * 2)
    least_step = ((high - low) or 1) / MOST_TICKS
    unit = 10.0 ** floor(log10(least_step))
    step = next(size * unit for size in ROUND_STEPS if size * unit >= least_step or size == ROUND_STEPS[-1])
    first = floor(low / step)
    ticks = [step * index for index in range(first, max(ceil(high / step), first + 1) + 1)]
    return Axis(ticks[0], ticks[-1], [(tick, label(tick).replace("-", "−")) for tick in ticks])


def counting(labels: Sequence[str]) -> Axis:
    """An axis from 0 with a step for each label, showing the last and as many more as fit on a phone."""
    ticks = [(float(index), label) for index, label in enumerate(labels) if label]
    return Axis(0, len(labels) - 1, ticks[:: -ceil(len(ticks) / MOST_TICKS)])


def balanced(values: Iterable[float]) -> Axis:
    """An axis with 0 in the middle."""
    reach = max(map(abs, values), default=0) or 1
    return Axis(-reach, reach)
