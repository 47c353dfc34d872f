"""The shortest walk between two cells."""

from levelsmith.engine.route import Point, Route
from levelsmith.formats.pacman.maze import UNREACHED, Maze
from levelsmith.formats.pacman.tiles import WALL


def route(maze: Maze, start: Point, goal: Point) -> Route:
    """A point stands for the cell that it lies in."""
    ends = []
    for what, (x, y) in (("start", start), ("goal", goal)):
        if not (0 <= x < maze.width and 0 <= y < maze.height):
            return _none(f"the {what} lies outside the level, which is {maze.width} by {maze.height}")
        ends.append(maze.index((int(x), int(y))))
        if maze.cells[ends[-1]] == ord(WALL):
            return _none(f"the {what}, [{int(x)}, {int(y)}], is a wall")
    first, last = ends
    distances = maze.unwalked()
    maze.flood(maze.ground(), [first], distances, last)
    if distances[last] != UNREACHED:
        points: list[Point] = [maze.place(cell) for cell in maze.way_back(last, distances)]
        return Route(True, distances[last], points[::-1])
    maze.flood(maze.ground(last=""), [first], distances, last)
    if distances[last] == UNREACHED:
        return _none("walls part the start from the goal")
    return _none("every way crosses a zone point, where the player leaves the map")


def _none(reason: str) -> Route:
    return Route(False, 0, [], reason)
