"""The cheapest way to match rows with columns."""

import numpy as np
from numpy.typing import NDArray

from fixui.tools.base import late_imports


def assign(costs: NDArray[np.float64], limit: float) -> list[tuple[int, int]]:
    """Pairs of row and column. Leaving a row without a partner costs `limit`."""
    if not costs.size:
        return []
    for matrix, order in ((costs, 1), (costs.T, -1)):
        # Where each has its own best partner, as on any correct page, that is the answer, and scipy isn't loaded.
        best = matrix.argmin(axis=1)
        pairs = [(row, int(column)) for row, column in enumerate(best) if matrix[row, column] < limit]
        if len({column for _, column in pairs}) == len(pairs):
            return [pair if order == 1 else (pair[1], pair[0]) for pair in pairs]

    with late_imports.one_at_a_time:
        from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(np.minimum(costs, limit))
    return [(int(row), int(column)) for row, column in zip(rows, columns, strict=True) if costs[row, column] < limit]
