"""Meshes for the tests and the benchmarks, and their text."""

from dataclasses import dataclass
from itertools import accumulate, combinations, product


@dataclass
class Plan:
    points: dict
    triangles: list

    @property
    def text(self):
        used = {name for triangle in self.triangles for name in triangle}
        lines = [f"point {name} {{ x={x} y={y} }}" for name, (x, y) in self.points.items() if name in used]
        lines += [f"triangle t{n} {{ points={','.join(each)} }}" for n, each in enumerate(self.triangles)]
        return "\n".join(lines) + "\n"

    def shape(self, triangle):
        return [self.points[name] for name in triangle]


def of_shapes(shapes):
    """Corners in one place are one point."""
    names = {spot: f"p{n}" for n, spot in enumerate(dict.fromkeys(spot for each in shapes for spot in each))}
    return Plan({name: spot for spot, name in names.items()}, [[names[s] for s in each] for each in shapes])


def largest_piece(triangles):
    users = {}
    for number, triangle in enumerate(triangles):
        for side in combinations(sorted(triangle), 2):
            users.setdefault(side, []).append(number)
    best, seen = [], set()
    for first in range(len(triangles)):
        piece = [] if first in seen else [first]
        seen.add(first)
        for number in piece:
            for side in combinations(sorted(triangles[number]), 2):
                piece += [other for other in users[side] if other not in seen]
                seen.update(users[side])
        best = max(best, piece, key=len)
    return [triangles[number] for number in sorted(best)]


def holed(random, columns, rows, *, holes=0.2, jitter=0, slits=0):
    """A grid of triangles, some of them gone, in either winding.

    Without jitter many points lie in line and some strips are one pixel wide. A slit is a side that two
    triangles both have but do not share.
    """
    widths = [4 * jitter + 1, 6 * jitter] if jitter else [1, 1, 4, 4, 8]
    xs, ys = (list(accumulate(random.choices(widths, k=n + 1), initial=-9))[1:] for n in (columns, rows))
    points = {
        f"c{i}r{j}": (x + random.randint(0, jitter), y + random.randint(0, jitter))
        for (i, x), (j, y) in product(enumerate(xs), enumerate(ys))
    }
    triangles = []
    for i, j in product(range(columns), range(rows)):
        a, b, c, d = (f"c{i + di}r{j + dj}" for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1)))
        halves = random.choice([([a, b, c], [a, c, d]), ([a, b, d], [b, c, d])])
        triangles += [random.sample(half, 3) for half in halves if random.random() >= holes]
    for number, triangle in enumerate(random.sample(triangles, min(slits, len(triangles)))):
        name = triangle[0]
        points[f"twin{number}"] = points[name]
        for other in triangles:
            if name in other and len(set(other) & set(triangle)) >= 2 and random.random() < 0.7:
                other[other.index(name)] = f"twin{number}"
    return Plan(points, largest_piece(triangles))
