from itertools import product

import numpy as np

from oddtrick.stats.bimatrix import find_dominant, find_equilibria


def is_best(chance, gains, other):
    gain = gains[0] * (1 - other) + gains[1] * other
    return (gain < 1e-9 or chance == 1) and (gain > -1e-9 or chance == 0)


def test_every_small_game_against_brute_force():
    """Gains from -2 to 2 cover every kind of tie, and cross zero only at sixths."""
    grid = np.arange(13) / 12
    for row, column in product(product(range(-2, 3), repeat=2), repeat=2):
        found = find_equilibria(row, column)
        for p, q in product(grid, grid):
            is_listed = any(
                all(
                    low - 1e-9 <= chance <= high + 1e-9
                    for chance, (low, high) in zip((p, q), one, strict=True)
                )
                for one in found
            )
            assert is_listed == (is_best(p, row, q) and is_best(q, column, p)), (row, column, p, q)


def test_known_games():
    assert [one.kind for one in find_equilibria((-1, 2), (-2, 1))] == ["pure", "mixed", "pure"]
    assert find_equilibria((-2, 2), (2, -2)) == [((0.5, 0.5), (0.5, 0.5))]
    assert find_equilibria((0, 0), (0, 0)) == [((0, 1), (0, 1))]
    assert list(map(find_dominant, [(1, 2), (-1, 0), (-1, 1), (0, 0)])) == [(1, True), (0, False), None, None]
