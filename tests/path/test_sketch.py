"""The text and the SVG of a scene that has no grid, whichever format made it."""

from xml.etree import ElementTree

from levelsmith.render import svg, terminal
from levelsmith.render.styled import plain
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Dot, Label, Line, Polygon, Rulers
from levelsmith.text.characters import width

BLACK = "#000000"
BAND = Polygon([(-40, -10), (40, -10), (40, 10), (-40, 10)], "#ffeeaa", BLACK)


def scene(*shapes):
    return Scene("", 100, 40, [Layer("all", [Rulers((-50, -20), 20), *shapes])], scale=5)


def text(*shapes):
    return plain(terminal.draw(scene(*shapes)))


def test_every_kind_of_shape_reads_without_colour(snapshot):
    patch = Polygon([(10, -8), (36, -8), (36, 8)], "#ff0000", "#ff0000", hatched=True)
    lines = Line([(-35, 6), (0, 0)], BLACK), Line([(-40, -10), (0, 10)], BLACK, width=1, faint=True)
    drawn = text(BAND, patch, *lines, Dot((0, 0), BLACK, 3, "@"), Label((1, 0), "here", BLACK, about=(0, 0)))
    assert drawn == snapshot
    assert drawn.translate(terminal.TO_ASCII).isascii()


def test_a_wide_label_keeps_the_frame_straight():
    rows = text(BAND, Label((0, 0), "\u4e95\u6238", BLACK)).splitlines()[1:]
    assert any("\u4e95\u6238" in row for row in rows)
    assert len({width(row.rstrip("-0123456789")) for row in rows}) == 1


def test_labels_in_one_place_do_not_cover_each_other():
    drawn = text(BAND, *(Label((0, 0), name, BLACK, about=(0, 0)) for name in ("first", "second", "third")))
    assert all(name in drawn for name in ("first", "second", "third"))


def test_a_label_stays_text():
    label = Label((0, 0), "<b>\x1b[2J", BLACK, halo="#ffffff")
    assert "<b>\\x1b[2J" in text(BAND, label)
    assert "<b>\\x1b[2J" in [each.text for each in ElementTree.fromstring(svg.draw(scene(label))).iter()]


def test_a_crowd_of_minor_dots_is_left_out():
    crowd = [Dot((x, 0), BLACK, 3, "o", minor=True) for x in range(-40, 40)]
    assert "o" in text(BAND, *crowd[:3])
    assert set(text(BAND, *crowd, Dot((5, 5), BLACK, 3, "!"))) & set("o!") == {"!"}


def test_the_rulers_move_the_origin_of_the_svg():
    assert 'scale(5) translate(50 20)"' in svg.draw(scene(BAND))


def test_a_character_leads_back_to_its_place():
    shapes = BAND, Dot((13, -4), BLACK, 3, "@")
    line, row = next((number, row) for number, row in enumerate(text(*shapes).splitlines()) if "@" in row)
    assert terminal.point_at(scene(*shapes), (row.index("@"), line)) == (13, -4)
    x, y = terminal.point_at(scene(*shapes), (row.index("@") - 19, line + 2))
    assert abs(x - (13 - 20)) < 1.1
    assert abs(y - (-4 + 4.2)) < 1.1
