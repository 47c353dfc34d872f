"""A path is started from a room's picture, and traced in a real browser."""

import os
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from levelsmith.errors import FileError, UsageError
from levelsmith.lint.context import CancelToken
from levelsmith.preview import service
from levelsmith.preview.request import read_request
from levelsmith.web.history import History
from levelsmith.web.library import LevelLibrary
from tests.path.test_tracing import SQUARE, box, floor_of, mesh_of
from tests.preview.desk import Desk
from tests.preview.page import PreviewPage, serving
from tests.preview.test_browser import PHONE
from tests.support import rules, screenshot_path, until

FLOOR = box(20, 100, 300, 180)


def picture(kind="PNG", size=(320, 200), mode="RGB"):
    Image.new(mode, size, "gray").save(data := BytesIO(), kind)
    return data.getvalue()


def first_stroke(library):
    """Returns a call that saves a traced floor."""
    preview = library.open(library.file)
    base = {"revision": preview.revision, "layout": preview.shown(read_request({})).layout}
    request = read_request({**base, "stroke": {"tool": "floor", "points": FLOOR}})
    change = service.answer("paint", preview, request, CancelToken(), print).change
    return lambda: History(library).save(library.file, preview.file, change)


@pytest.mark.parametrize(
    ("name", "kind"), [("a.png", "PNG"), ("a b.JPG", "JPEG"), ("a.1.jpeg", "JPEG"), ("A.BMP", "BMP")]
)
def test_a_picture_starts_its_path_with_the_first_outline(tmp_path, name, kind):
    (tmp_path / name).write_bytes(picture(kind))
    library = LevelLibrary(str(tmp_path / name))
    save = first_stroke(library)
    assert [each.name for each in tmp_path.iterdir()] == [name]
    save()
    path = (tmp_path / name).with_suffix(".path.txt")
    assert floor_of(path.read_text()).area == 280 * 80
    assert library.open(library.file).file.document.source.text == path.read_text()


@pytest.mark.parametrize("name", ["room.path.txt", "Room.PATH.txt", "room.path.txt.txt"])
def test_a_picture_that_has_a_path_opens_it(tmp_path, name):
    (tmp_path / "room.png").write_bytes(picture())
    (tmp_path / name).write_text(SQUARE)
    library = LevelLibrary(str(tmp_path / "room.png"))
    assert (library.file, library.unborn) == (name, None)


def test_a_path_that_appears_meanwhile_is_not_replaced(tmp_path):
    (tmp_path / "room.png").write_bytes(picture())
    save = first_stroke(LevelLibrary(str(tmp_path / "room.png")))
    (tmp_path / "room.path.txt").write_text(SQUARE)
    with pytest.raises(UsageError, match="saved by another program"):
        save()
    assert (tmp_path / "room.path.txt").read_text() == SQUARE


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: None, "no such file"),
        (lambda: b"words", "no PNG, JPEG or BMP"),
        (lambda: picture()[:-150], "damaged"),
        (lambda: picture() + bytes(2**24), "larger than 16 MB"),
        (lambda: picture(size=(10_000, 10_000), mode="1"), "64,000,000 pixels"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_refused(tmp_path, make, why):
    if data := make():
        (tmp_path / "room.png").write_bytes(data)
    with pytest.raises(FileError, match=why):
        LevelLibrary(str(tmp_path / "room.png"))


def test_a_read_only_folder_is_refused_before_any_tracing(tmp_path, monkeypatch):
    (tmp_path / "room.png").write_bytes(picture())
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not hold for root.
    with pytest.raises(FileError, match=r"cannot start room\.path\.txt: .* is read-only"):
        LevelLibrary(str(tmp_path / "room.png"))


@pytest.mark.parametrize("text", ["", SQUARE])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_keeps_its_encoding_and_line_ends(tmp_path, codec, text):
    plain, marked = tmp_path / "a.path.txt", tmp_path / "b.path.txt"
    plain.write_text(text)
    marked.write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode(codec))
    for desk in (Desk(plain), Desk(marked)):
        desk.paint("floor", "", *box(0, 90, 100, 150))
        desk.paint("obstacle", "", *box(40, 95, 60, 120))
    wanted = plain.read_text().replace("\n", "\r\n" if text else "\n")
    assert marked.read_bytes() == ("\ufeff" + wanted).encode(codec)


def room(studio, name, text=""):
    studio.write({f"{name}.png": picture()})
    page = studio.open(f"{name}.path.txt", text)
    return page, (studio.folder / f"{name}.path.txt").read_text


def is_red(page, x, y):
    red, green, blue, _ = page.color_at(x, y, "marks")
    return red > 2 * max(green, blue)


def test_a_room_is_traced_from_its_picture_alone(studio, tmp_path):
    (tmp_path / "room.png").write_bytes(picture())
    path = tmp_path / "room.path.txt"
    with serving(tmp_path / "room.png") as (address, _):
        page = PreviewPage(studio.window.browser.new_page())
        page.window.goto(address)
        expect(page["paint-note"]).to_contain_text("Start room.path.txt by tracing room.png")
        expect(page["hint"]).to_contain_text("Click each corner of the floor")
        expect(page.button("Move")).to_be_disabled()

        page.trace((20, 100), (300, 100), (20, 180), (300, 180))
        expect(page["notice"]).to_contain_text("crosses itself")
        assert is_red(page, 160, 115)
        assert not path.exists()
        page.press("Backspace", "Backspace")
        page.click(300.0, 180.0)
        page.click(20.0, 180.0)
        assert not is_red(page, 160, 115)
        page.button("Close outline").click()
        expect(page["facts"]).to_contain_text("2 triangles")
        floor = path.read_text()
        assert list(mesh_of(floor).spots.values()) == FLOOR

        page.button("Obstacle").click()
        page.trace(*box(100, 120, 140, 150))
        expect(page["facts"]).to_contain_text("8 triangles")
        assert rules(path.read_text(), "path") == []
        page.press("Control+z")
        until(lambda: path.read_text() == floor, "the obstacle to be undone")
        page.press("Control+z")
        expect(page["paint-note"]).to_contain_text("no floor yet")
        expect(page["floor"]).to_have_attribute("aria-pressed", "true")
        page.press("Control+y")
        until(lambda: path.read_text() == floor, "the floor to come back")
        page.window.close()


def test_points_are_added_moved_and_deleted(studio):
    page, text = room(studio, "points", SQUARE)
    page.enter("Paint")
    page.hold((100.0, 0.0), (-20.0, 50.0))
    assert is_red(page, 40, 75)
    page.mouse.up()
    expect(page["notice"]).to_contain_text("cross itself")
    assert text() == SQUARE
    page.button("Add point").click()
    page.click(101.0, 60.0)
    expect(page["source-lines"]).to_contain_text("point p1 { x=100 y=60 scale=800")
    page.click(20.0, 70.0)
    expect(page["facts"]).to_contain_text("6 points")
    page.button("Delete point").click()
    page.click(20.0, 70.0)
    page.click(100.0, 60.0)
    expect(page["facts"]).to_contain_text("4 points")
    assert floor_of(text()).area == 10_000


def test_a_refused_outline_stays_to_be_corrected(studio):
    page, text = room(studio, "refused", SQUARE)
    page.enter("Paint")
    page.press("o")
    page.trace((100, 0), (200, 50), (100, 100))
    expect(page["notice"]).to_contain_text("not on the floor")
    page.press("f", "c")
    expect(page["facts"]).to_contain_text("3 triangles")
    assert floor_of(text()).area == 15_000


def test_the_scale_is_dragged_typed_and_set_by_keys(studio):
    page, text = room(studio, "scaled", SQUARE)
    page.enter("Paint")
    page.button("Scale").click()
    expect(page["far-scale"]).to_have_value("500")
    page["figure-height"].fill("40")
    page.stage.focus()
    page.press("[")
    x, y = (float(each.split()[1]) for each in page["pointer"].inner_text().split(","))
    assert y == 60
    assert page.color_at(x, 50, "marks")[3] < 255 == page.color_at(x, 80, "marks")[3]
    page.drag((x, y), (x, y - 20))
    until(lambda: text() == SQUARE.replace("y=100", "y=100 scale=1500"), "the dragged scale")
    page.hover(x, y - 20)
    page.press("Enter", "Shift+ArrowDown", "Enter")
    until(lambda: text().count("scale=1375") == 2, "the scale that keys set")
    page["far-scale"].fill("250")
    page["far-scale"].press("Enter")
    until(lambda: text().count("scale=250") == 2, "the typed scale")
    page.button("Undo").click()
    expect(page["far-scale"]).to_have_value("500")


def test_a_floor_is_traced_with_the_keyboard_alone(studio):
    page, text = room(studio, "keyed")
    expect(page["hint"]).to_contain_text("Click each corner")
    page.press("ArrowRight", "Enter", "Shift+ArrowRight", "Enter", "Escape")
    expect(page["outline-tools"]).to_be_hidden()
    page.press("Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowDown", "Enter", "Enter")
    expect(page["facts"]).to_contain_text("1 triangle")
    assert rules(text(), "path") == []


@pytest.mark.parametrize("studio", [PHONE], indirect=True)
def test_a_floor_is_traced_by_touch(studio, tmp_path):
    page, text = room(studio, "touched")
    expect(page["hint"]).to_contain_text("Click each corner")
    for x, y in FLOOR:
        page.tap(float(x), float(y))
    page.window.screenshot(path=screenshot_path("trace-phone.png", tmp_path))
    page.button("Close outline").tap()
    expect(page["facts"]).to_contain_text("2 triangles")
    assert floor_of(text()).area == pytest.approx(280 * 80, rel=0.05)
    assert page.window.evaluate("document.documentElement.scrollWidth") == 390
