"""The scorer of many sets of walls at once, against the plain one."""

from random import Random

import numpy as np

import levelsmith
from levelsmith.formats.pathery.par.batch import Course, WallBatch
from tests.pathery import plain
from tests.pathery.test_scoring import random_map


def test_every_lane_has_the_plain_score_and_the_ordinary_route():
    random, playable = Random(2), 0
    for _ in range(150):
        rows = random_map(random)
        text, stride = "\n".join(["Map", *map(" ".join, rows), "EndOfMap"]), len(rows[0]) + 1
        level = levelsmith.parse(f"Walls 999\n{text}", "blockcode").generate(0)
        course = Course(level._level.plan.cells, level.width)
        free = [cell for cell, tile in plain.as_dict(rows).items() if tile == "."]
        solutions = [random.sample(free, random.randint(0, len(free) // 3)) for _ in range(64)]
        walls = np.zeros((course.layout.size, 64), bool)
        for lane, solution in enumerate(solutions):
            walls[[(y + 1) * stride + x for x, y in solution], lane] = True
        batch = WallBatch(course, walls)
        assert batch.scores.tolist() == [plain.score(plain.as_dict(rows, each)) for each in solutions], text
        traced = WallBatch(course, walls, traced=True)
        assert traced.scores.tolist() == batch.scores.tolist(), text
        for lane in np.flatnonzero(batch.scores)[::7]:
            route = traced.routes[:, lane]
            crossed = {(at % stride, at // stride - 1) for at in np.flatnonzero(route & course.layout.open)}
            assert crossed == set(level.route(walls=solutions[lane]).points) & set(free), text
        playable += np.count_nonzero(batch.scores)
    assert 0.2 < playable / (150 * 64) < 0.8
