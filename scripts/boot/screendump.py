"""A picture of the virtual machine's screen, and the measurements by which it is judged."""

import statistics
from dataclasses import dataclass
from pathlib import Path

# The credit creeps along the foot of the screen, which is no sign that anybody walks.
FOOT_PX = 48


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    right: int
    bottom: int

    def point(self, across: float, down: float) -> tuple[float, float]:
        return self.left + across * (self.right - self.left), self.top + down * (self.bottom - self.top)


class Screendump:
    def __init__(self, ppm: Path) -> None:
        _, size, _, self._rgb = ppm.read_bytes().split(b"\n", 3)
        self.width, self.height = map(int, size.split())
        green = self._rgb[1::3]
        self._rows = [green[y * self.width:(y + 1) * self.width] for y in range(self.height)]

    def colours(self) -> int:
        return len(set(zip(self._rgb[0::3], self._rgb[1::3], self._rgb[2::3])))

    def brightness(self) -> float:
        """From 0 to 1."""
        return sum(sum(row) for row in self._rows) / (255 * self.width * self.height)

    def column_profile(self, box: Box) -> list[int]:
        return [sum(column) for column in zip(*(row[box.left:box.right] for row in self._rows[box.top:box.bottom]))]

    def row_profile(self, box: Box) -> list[int]:
        return [sum(row[box.left:box.right]) for row in self._rows[box.top:box.bottom]]

    def middle_square(self) -> Box:
        half = min(self.width, self.height) // 2 - FOOT_PX
        return Box(self.width // 2 - half, self.height // 2 - half, self.width // 2 + half, self.height // 2 + half)

    def _changes(self, before: "Screendump") -> list[list[bool]]:
        return [[new != old for new, old in zip(*rows)] for rows in zip(self._rows, before._rows)]

    def pixels_changed(self, before: "Screendump") -> int:
        return sum(map(sum, self._changes(before)[:-FOOT_PX]))

    def tall_panel(self, before: "Screendump") -> Box | None:
        """Where a panel of over half the screen's height has opened. Walkers never change so much of a column."""
        changes = self._changes(before)
        columns = [x for x, column in enumerate(zip(*changes)) if sum(column) > self.height / 2]
        if len(columns) < 100:
            return None
        rows = [y for y, row in enumerate(changes) if sum(row[columns[0]:columns[-1]]) > 0.8 * len(columns)]
        return Box(columns[0], rows[0], columns[-1], rows[-1])

    def shift_px(self, before: "Screendump") -> int | None:
        """How far the map has slid to the right, or None if it is not the same map. The foot may hold a panel."""
        upper = Box(0, 0, self.width, self.height // 2)
        new, old = self.column_profile(upper), before.column_profile(upper)

        def likeness(shift: int) -> float:
            right, left = max(shift, 0), max(-shift, 0)
            return correlation(new[right:len(new) - left], old[left:len(old) - right])

        best = max(range(-self.width // 2, self.width // 2), key=likeness)
        return best if likeness(best) > 0.8 else None

    def is_turned_clockwise(self, before: "Screendump") -> bool:
        square = self.middle_square()
        return (correlation(self.row_profile(square), before.column_profile(square)) > 0.8
                and correlation(self.column_profile(square), before.row_profile(square)[::-1]) > 0.8)


def correlation(one: list[int], other: list[int]) -> float:
    try:
        return statistics.correlation(one, other)
    except statistics.StatisticsError:  # A flat screen resembles nothing.
        return 0
