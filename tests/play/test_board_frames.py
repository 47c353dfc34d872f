from levelsmith.render.board import board
from levelsmith.render.styled import plain
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame, Line, Tiles, centre
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Tile

GRID = Grid(8, 4, [Tile(".", "air")], [0] * 32)


def drawn(*shapes):
    scene = Scene("", 8, 4, [Layer("all", [Tiles(GRID), *shapes])], cell_width=2, ruled=False)
    return plain(board(scene, GRID)).splitlines()


def test_frames_get_borders_and_labels_that_a_route_crosses():
    corners = {"one": (0, 0), "a label too long": (4, 0), "c\n": (0, 2), "four": (4, 2)}
    frames = [Frame(at, (4, 2), "#000000", label) for label, at in corners.items()]
    route = Line([centre(cell) for cell in [(3, 1), (4, 1), (4, 2), (4, 3)]], "#000000")
    assert drawn(*frames, route) == [
        "┌ one ────a label ┐",
        "│        :        │",
        "│       ╶──╮      │",
        "│ c\\n ···+·│ four │",
        "│        : │      │",
        "│        : ╵      │",
        "└─────────────────┘",
    ]


def test_a_border_is_drawn_only_along_its_frame():
    assert drawn(Frame((1, 1), (2, 2), "#000000"))[1:-1] == [
        "│                  │",
        "│  +····+          │",
        "│  :    :          │",
        "│  :    :          │",
        "│  +····+          │",
        "│                  │",
    ]
