"""The level, its routes and its picture."""

import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelsmith
from levelsmith.formats.pacman.maze import Maze
from levelsmith.formats.pacman.picture import wall_patterns
from levelsmith.play.route import RouteQuery
from levelsmith.render import svg, terminal
from levelsmith.render.styled import plain
from tests.pacman.maps import boxed, drawn, mazes, parsed
from tests.support import EXAMPLES, loaded, run

COURTYARD = EXAMPLES / "pacman" / "courtyard.pacman"
SCORES = ["dot_Score=1", "superdot_Score=10", "fruit_Score=100", "powerpill_Score=0"]


def scene_of(text, query=RouteQuery()):  # noqa: B008
    document = loaded(text, "pacman").document
    return document.picture(document.generate(0), query)


def test_the_json_of_a_level(folder):
    folder(
        {"hall.pacman": drawn("####", "#R*0", "###", header=["mapchange=hall", "dot_Score=2"], size=(5, 4))}
    )
    level = json.loads(run("generate", "hall.pacman", "--output-format", "json").out)
    assert ["".join(row) for row in level.pop("cells")] == ["#### ", "#R*0 ", "###  ", "     "]
    assert level == {
        "format": "pacman",
        "kind": "grid",
        "name": "hall",
        "seed": 0,
        "width": 5,
        "height": 4,
        "playable": True,
        "problems": [],
        "metrics": {
            "dots": 2,
            "superdots": 0,
            "fruits": 0,
            "powerpills": 0,
            "ghosts": 0,
            "dead_ends": 1,
            "score": 4,
        },
        "details": {
            "options": {"x": 5, "y": 4, "dot_Score": 2},
            "zones": [{"zone": 0, "map": "hall", "at": [[3, 1]]}],
        },
    }


def test_metrics_count_the_dots_under_other_tiles():
    metrics = parsed(boxed("R*G_+FFP", "r-g#####", header=SCORES)).generate().metrics
    assert metrics == {
        "dots": 4,
        "superdots": 1,
        "fruits": 2,
        "powerpills": 1,
        "ghosts": 2,
        "dead_ends": 1,
        "score": 214,
    }


def test_there_is_a_score_only_if_the_header_gives_all_that_it_takes():
    assert "score" not in parsed(boxed("R*F", header=SCORES[:2])).generate().metrics
    assert "score" not in parsed(boxed("r  ")).generate().metrics
    assert parsed(boxed("R*+", header=SCORES[:2])).generate().metrics["score"] == 12


def test_dead_ends_are_where_the_player_must_turn_back():
    assert (
        parsed(boxed("R***#  ", "*#*####", "***0###", header=["mapchange=a"])).generate().metrics["dead_ends"]
        == 1
    )


@pytest.mark.parametrize(
    ("text", "playable", "rule"),
    [
        (boxed("***"), False, "missing-respawn"),
        ("x=2\ny=2\nMAPSTART", None, "missing-respawn"),
        (boxed("R#*"), False, "unreachable-item"),
        (boxed("R*0"), True, "zone-without-mapchange"),
        (drawn("###", "#R*", "###"), True, "open-border"),
    ],
)
def test_a_flawed_level_is_made_with_its_problems(text, playable, rule):
    level = parsed(text).generate()
    assert (level.playable, [problem.rule for problem in level.problems]) == (playable, [rule])
    assert scene_of(text).warnings[0].startswith(rule)


def test_an_unreadable_level_is_refused():
    with pytest.raises(levelsmith.BlockedError, match="unknown-tile"):
        parsed(boxed("R?")).generate()


def test_each_typed_cell_knows_its_character():
    document = loaded(drawn("###", " R", "###").replace("\n", "\r\n"), "pacman").document
    typed = [span and document.source.read(span) for span in document.generate(0).origins]
    assert typed == [*"### R", None, *"###"]


def plain_distances(rows, start):
    """The rules of movement, written as simply as can be."""
    distances, queue = {start: 0}, [start]
    for x, y in queue:
        if rows[y][x].isdigit() and (x, y) != start:
            continue
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= b < len(rows) and 0 <= a < len(rows[0]) and rows[b][a] != "#" and (a, b) not in distances:
                distances[a, b] = distances[x, y] + 1
                queue.append((a, b))
    return distances


def cells_with(rows, tiles):
    return [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile in tiles]


@given(mazes(), st.data())
def test_a_route_is_a_shortest_walk(rows, data):
    level = parsed(drawn(*rows, size=(8, 7))).generate()
    start, goal = (data.draw(st.sampled_from(cells_with(level.cells, "* RFg-0"))) for _ in range(2))
    route, distances = level.route(start=start, goal=goal), plain_distances(level.cells, start)
    assert (route.reachable, route.length) == (goal in distances, distances.get(goal, 0))
    if route.reachable:
        assert [distances[point] for point in route.points] == list(range(route.length + 1))
        assert route.points[-1] == goal
        assert all(level.cells[y][x] not in "#0" for x, y in route.points[1:-1])
        assert all(
            abs(a - x) + abs(b - y) == 1
            for (a, b), (x, y) in zip(route.points, route.points[1:], strict=False)
        )


@given(mazes("#####**  R0"), st.booleans(), st.integers(0, 3))
def test_the_rules_agree_with_a_plain_walk_of_the_whole_level(rows, fenced, slack):
    rows = ["#" * 9, *(f"#{row}".ljust(8) + "#" for row in rows), "#" * 9] if fenced else rows
    level = parsed(drawn(*rows, size=(max(map(len, rows)) + slack, len(rows) + slack))).generate()
    respawns = cells_with(level.cells, "R")
    reached = {cell for start in respawns for cell in plain_distances(level.cells, start)}
    at_edge = [(x, y) for x, y in reached if x in (0, level.width - 1) or y in (0, level.height - 1)]
    food = set(cells_with(level.cells, "*R"))
    is_cleared = any(food <= plain_distances(level.cells, start).keys() for start in respawns)
    assert level.playable == (is_cleared if food else None)
    is_open = any(level.cells[y][x] != "0" for x, y in at_edge)
    assert any(problem.rule == "open-border" for problem in level.problems) == is_open


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("0,0", "which is wall"),
        ("9,1", "outside"),
        ("-1,1", "outside"),
        ("3,1", "without leaving the map"),
        ("5,1", "cannot get from 1,1 to 5,1"),
    ],
)
def test_no_route_says_why(folder, goal, reason):
    folder({"a.pacman": boxed("R0*#*")})
    result = run("route", "a.pacman", "--from", "1,1", "--to", goal)
    assert result.code == 1
    assert reason in result.out.splitlines()[-1]


def test_a_point_stands_for_the_cell_that_it_lies_in():
    assert parsed(boxed("R**")).generate().route(start=(1.9, 1.2), goal=(2.5, 1.5)).points == [(1, 1), (2, 1)]


@pytest.mark.parametrize(("flags", "hint"), [((), "--from and --to"), (("--walls", ".1,1.:"), "--walls")])
def test_other_kinds_of_route_are_refused(flags, hint):
    result = run("route", COURTYARD, *flags)
    assert result.code == 2
    assert "pacman" in result.err
    assert hint in result.err


def test_the_text_pictures(snapshot):
    assert run("generate", COURTYARD).out == snapshot
    assert run("route", COURTYARD, "--from", "13,14", "--to", "0,9").out == snapshot


def test_every_tile_has_an_ascii_form():
    for query in (RouteQuery(), RouteQuery(ends=((13, 14), (0, 9)))):
        assert (
            plain(terminal.draw(scene_of(COURTYARD.read_text(), query)))
            .translate(terminal.TO_ASCII)
            .isascii()
        )


def test_a_map_name_stays_text_in_a_picture():
    scene = scene_of(boxed("R*0", header=["mapchange=<script>\x1b[2J"]))
    texts = [element.text for element in ElementTree.fromstring(svg.draw(scene)).findall(".//{*}text")]
    assert "to <script>\\x1b[2J" in texts
    assert "\x1b" not in plain(terminal.draw(scene))


def test_a_closed_area_is_tinted():
    [layer] = [layer for layer in scene_of(boxed("R#* ")).layers if layer.name == "reach"]
    assert layer.shapes[0].cells == [(3, 1), (4, 1)]


@given(mazes("# "))
def test_patterns_are_the_walls_round_each_cell(rows):
    maze = Maze(rows, 7, len(rows))
    around = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
    solid, patterns = cells_with(rows, "#"), wall_patterns(maze)
    for x, y in solid:
        expected = sum(1 << bit for bit, (a, b) in enumerate(around) if (x + a, y + b) in solid)
        assert patterns[maze.board.place((x, y))] == expected


@given(mazes("## "))
def test_the_outlines_of_walls_have_no_loose_ends(rows):
    grid = next(scene_of(drawn(*rows)).shapes()).grid
    ends = {0: [], -1: []}
    for y, row in enumerate(grid.rows()):
        for x, tile in enumerate(row):
            for stroke in tile.look.figure[1:]:
                for end, points in ends.items():
                    points.append((32 * x + stroke.points[end][0], 32 * y + stroke.points[end][1]))
    assert ends[0]
    assert sorted(ends[0]) == sorted(ends[-1])
