"""Where water runs (G14). The same heights always give the same courses."""

from heapq import heappop, heappush
from itertools import pairwise
from math import hypot

import numpy as np
from msgspec import Struct

from inspector.engine.ecology.grid import Array, scattered, sorted_order

# The first four meet every adjacent pair of squares once.
_STEPS = ((0, 1), (1, -1), (1, 0), (1, 1), (0, -1), (-1, 1), (-1, 0), (-1, -1))


class Drainage(Struct, frozen=True, eq=False):
    receiver: Array
    """H × W: the square that each land square drains to; −1 on water."""
    fill: Array
    """H × W: the metres by which a hollow is raised to its pass."""
    order: Array
    """The land squares, those most steps from the sea first."""
    downstream: Array
    """For each square of ``order``, where its receiver stands in ``order``."""
    waves: tuple[int, ...]
    """Where each run of squares equally far from the sea begins in ``order``."""

    def accumulate(self, shed: Array) -> Array:
        """From what each square of ``order`` sheds, the H × W volume that leaves each."""
        volume = shed.astype(np.float64)
        for start, end in pairwise(self.waves):
            np.add.at(volume, self.downstream[start:end], volume[start:end].copy())
        return scattered(self.fill.shape, self.order, volume.astype(np.float32))


def _padded(field: Array, beyond_poles: float) -> Array:
    wrapped = np.pad(field, ((0, 0), (1, 1)), "wrap")
    return np.pad(wrapped, ((1, 1), (0, 0)), constant_values=beyond_poles).ravel()


def _follow(link: Array) -> tuple[Array, Array]:
    """Where each chain of links ends, and after how many steps. An end links to itself."""
    steps = (link != np.arange(len(link))).astype(np.int32)
    while (further := steps.take(link)).any():
        steps += further
        link = link.take(link)
    return link, steps


def _flood(first: Array, second: Array, heights: Array, count: int) -> tuple[Array, Array]:
    """Flood the graph of basins from basin 0, the sea, over passes sorted lowest first.

    Returns the pass by which each basin was reached, and the level to which it fills.
    """
    ends = np.concatenate((first, second))
    by_basin = np.argsort(ends, kind="stable")
    passes = (by_basin % len(first)).tolist()
    beyond = np.concatenate((second, first))[by_basin].tolist()
    starts = np.searchsorted(ends[by_basin], np.arange(count + 1)).tolist()
    one, two, height = first.tolist(), second.tolist(), heights.tolist()
    outlet, level = [-1] * count, [-1.0] * count
    outlet[0] = 0
    frontier = sorted(passes[: starts[1]])
    while frontier:
        lowest = heappop(frontier)
        basin, below = one[lowest], two[lowest]
        if outlet[basin] >= 0:
            basin, below = below, basin
            if outlet[basin] >= 0:
                continue
        outlet[basin], level[basin] = lowest, max(height[lowest], level[below])
        for index in range(starts[basin], starts[basin + 1]):
            if outlet[beyond[index]] < 0:
                heappush(frontier, passes[index])
    return np.array(outlet), np.array(level, np.float32)


def _open_hollows(link: Array, height: Array, neighbours: list[Array]) -> Array:
    """Lead every hollow out over its pass by changing ``link``, and return the fill depths.

    The arrays list the land squares and then one entry for all water.
    """
    water = len(link) - 1
    pits = np.flatnonzero(link[:water] == np.arange(water))
    if not len(pits):
        return np.zeros(water, np.float32)
    basin = scattered(link.shape, pits, np.arange(1, len(pits) + 1, dtype=np.int32))
    basin = basin.take(_follow(link)[0])
    # A square beside water drains into it, so no pass touches water.
    borders = [np.flatnonzero((basin.take(n) != basin[:water]) & (n != water)) for n in neighbours]
    here = np.concatenate(borders)
    there = np.concatenate([n[border] for n, border in zip(neighbours, borders, strict=True)])
    crest = np.maximum(height[here], height[there])
    rising = sorted_order(crest)
    one, two = basin[here[rising]].astype(np.int64), basin[there[rising]]
    pair = np.minimum(one, two) * (len(pits) + 1) + np.maximum(one, two)
    lowest = rising[np.sort(np.unique(pair, return_index=True)[1])]
    here, there = here[lowest], there[lowest]
    outlet, level = _flood(basin[here], basin[there], crest[lowest], len(pits) + 1)

    here, there = here[outlet[1:]], there[outlet[1:]]
    inside = basin[here] == np.arange(1, len(pits) + 1)
    square, target = np.where(inside, here, there), np.where(inside, there, here)
    while len(square):
        below = link[square]
        link[square] = target
        going = below != square
        square, target = below[going], square[going]
    fill: Array = np.maximum(level.take(basin[:water]) - height[:water], 0)
    return fill


def _descend(heights: Array, land: Array) -> tuple[Array, Array, list[Array]]:
    """Each land square's steepest way down, as a square and as a link, and its neighbours."""
    width, count = heights.shape[1], len(land)
    numbers = np.full(heights.shape, count, np.int32)
    numbers.ravel()[land] = np.arange(count)
    padded_numbers, padded_heights = _padded(numbers, count), _padded(heights, np.inf)
    padded = land + 2 * (land // width) + width + 3
    offsets = np.array([down * (width + 2) + east for down, east in _STEPS])

    height = heights.take(land)
    steepest, way = np.zeros(count, np.float32), np.full(count, len(_STEPS), np.uint8)
    for index, step in enumerate(_STEPS):
        slope = (height - padded_heights.take(padded + offsets[index])) / hypot(*step)
        np.putmask(way, slope > steepest, index)
        np.maximum(steepest, slope, out=steepest)
    target = (padded + np.append(offsets, 0).take(way)).astype(np.int32)
    return (
        (target // (width + 2) - 1) * width + (target % (width + 2) - 1) % width,
        np.append(padded_numbers.take(target), np.int32(count)),
        [padded_numbers.take(padded + offset) for offset in offsets[:4]],
    )


def drain(heights: Array) -> Drainage:
    """Route unrounded, unfilled float32 heights. Water is below 0, and there must be some."""
    shape, land = heights.shape, np.flatnonzero(heights >= 0)
    count = len(land)
    below, link, neighbours = _descend(heights, land)
    fill = _open_hollows(link, heights.take(land), neighbours)
    del neighbours
    receiver = np.full(shape, -1, np.int32)
    inland = link[:count] != count
    receiver.ravel()[land] = np.where(inland, land.take(link[:count], mode="clip"), below)

    steps = _follow(link)[1][:count]
    order = sorted_order(-steps.astype(np.float32))
    position = scattered(link.shape, order, np.arange(count, dtype=np.int32))
    waves = (0, *(np.flatnonzero(np.diff(steps[order])) + 1).tolist())
    return Drainage(
        receiver, scattered(shape, land, fill), land[order], position.take(link[order]), waves
    )
