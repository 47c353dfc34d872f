"""The shortest walk between two cells."""

from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.tiles import WALL
from levelsmith.play.route import Point, Route, no_route
from levelsmith.play.walking import UNREACHED


def route(maze: Maze, start: Point, goal: Point) -> Route:
    """A point stands for the cell that it lies in."""
    ends = []
    for what, (x, y) in (("start", start), ("goal", goal)):
        if not (0 <= x < maze.width and 0 <= y < maze.height):
            return no_route(f"the {what} lies outside the level, which is {maze.width} by {maze.height}")
        ends.append(maze.index((int(x), int(y))))
        if maze.cells[ends[-1]] == ord(WALL):
            return no_route(f"the {what}, [{int(x)}, {int(y)}], is a wall")
    first, last = ends
    distances = maze.unwalked()
    maze.flood(maze.ground(), [first], distances, last)
    if distances[last] != UNREACHED:
        return Route(True, distances[last], [*map(maze.place, maze.way_back(last, distances))][::-1])
    maze.flood(maze.ground(last=""), [first], distances, last)
    if distances[last] == UNREACHED:
        return no_route("walls part the start from the goal")
    return no_route("every way crosses a zone point, where the player leaves the map")
