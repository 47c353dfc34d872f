"""The built package is installed in real VS Code and used with the mouse and the keyboard."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import levelsmith
from levelsmith.formats import table
from levelsmith.project.workspace import Workspace
from tests.editors.building import building
from tests.editors.workbench import FONTS, CodeServer, Workbench, until
from tests.lsp.test_diagnostics import RISKY
from tests.preview.levels import HALL, KEEP, OWN_FORMATS
from tests.preview.tour import ONE_OF_EACH_FORMAT, Tour
from tests.support import EXAMPLES, PROGRAM, ROOT, needs, screenshot_path

MAP_CODE = "3.2.1.{}...:,s1.1,f1."
VAULT = """\
###############
#@....#...k...#
#.....D.......#
#..#..#..###..#
#..#..#....#.E#
###############
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def plant_script(path, script):
    write(path.parent, {path.name: f"#!/bin/sh\n{script}\n"})
    path.chmod(0o755)


def plant_server(path):
    """A `levelsmith` that writes its process id beside itself when it serves. Gives that file."""
    trace = path.with_name("served")
    plant_script(path, f'echo $$ > {shlex.quote(str(trace))}; exec {shlex.join(PROGRAM)} "$@"')
    return trace


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    """Opens a folder in a VS Code that has nothing but the extension, and Python on its PATH."""
    needs(shutil.which("npm"), "Node")
    program = needs(shutil.which("code-server"), "code-server")
    chromium = needs(shutil.which("chromium"), "Chromium")
    with building():
        subprocess.run(["make", "vsix"], cwd=ROOT, check=True)
        vsix = shutil.copy(ROOT / "dist/levelsmith.vsix", tmp_path_factory.mktemp("package"))

    @contextmanager
    def start(folder, *flags):
        tools = tmp_path_factory.mktemp("bin")
        (tools / "python3").symlink_to(Path(sys.executable).resolve())
        server = CodeServer(program, tmp_path_factory.mktemp("vscode"), [tools, "/usr/bin", "/bin"])
        server.install(vsix)
        screen = {"viewport": {"width": 1400, "height": 760}}
        density = 2 if "LEVELSMITH_SCREENSHOT" in os.environ else 1
        with (
            server.running(*flags) as address,
            browser.new_context(**screen, device_scale_factor=density) as window,
        ):
            yield Workbench(window.new_page(), address, folder), server, tools

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, env=os.environ | FONTS)
        yield start
        browser.close()


@pytest.fixture(scope="module")
def studio(launch, tmp_path_factory):
    """One window for most tests: a copy of the examples, with the server in its `.venv`."""
    folder = tmp_path_factory.mktemp("studio") / "my levels"
    shutil.copytree(EXAMPLES, folder)
    plant_server(folder / ".venv/bin/levelsmith")
    with launch(folder, "--disable-workspace-trust") as started:
        started[0].run("View: Toggle Primary Side Bar Visibility")
        yield started


@pytest.fixture
def code(studio, tmp_path):
    workbench = studio[0]
    yield workbench
    workbench.page.screenshot(path=tmp_path / "end.png")
    complaints, workbench.complaints = workbench.complaints, []
    workbench.tidy()
    assert complaints == []


def preview_of(code, name, text):
    write(code.folder, {name: text})
    code.open(name)
    code.open_preview()
    code.preview.wait_for("")
    return code.preview


def test_from_a_mistake_to_the_picture_and_back_to_the_text(code):
    write(code.folder, {"keep.blockcode": KEEP.replace("Rock", "Rokc")})
    code.open("keep.blockcode")
    expect(code.language).to_have_text("BlockCode")
    expect(code.errors).to_have_count(1)
    code.replace_line(8, "Fill 1 Rock EndOfLine")
    expect(code.errors).to_have_count(0)

    code.go_to(9, 3)
    code.run("Show or Focus Hover")
    expect(code.page.locator(".monaco-hover:visible")).to_contain_text("random")
    code.page.keyboard.press("Escape")

    code.go_to(8, 3)
    code.open_panel_by_light_bulb("Run generator")
    preview = code.preview
    expect(preview["title"]).to_have_text("Keep")
    seed = preview["seed"].input_value()

    code.replace_line(8, "Fill 1 Void EndOfLine")
    expect(preview["legend"]).to_contain_text("void")
    expect(preview["seed"]).to_have_value(seed)
    until(lambda: preview.color_at(0.5, 2, "marks")[3], "the outline of what the line made")

    code.replace_line(1, "Name Keep Keep")
    expect(preview["error"]).to_contain_text("Line 1")
    assert preview.color_at(0.5, 0.5)[3] == 255
    code.go_to(5)
    preview["error"].click()
    code.expect_line(1)
    code.replace_line(1, 'Name "<b>Fort</b>"')
    expect(preview["title"]).to_have_text("<b>Fort</b>")
    expect(preview["error"]).to_be_hidden()

    preview.click(0, 2)
    code.expect_selected("Void")
    preview.press("n")  # The keys stay with the preview, and do not type over the selection.
    expect(preview["seed"]).to_have_value(str(int(seed) + 1))
    expect(code.editor).to_contain_text("Fill 1 Void")
    preview.press("Shift+ArrowUp")
    expect(preview["pointer"]).to_have_text("x 0, y 0")
    code.page.keyboard.press("Enter")
    code.expect_selected("s1")


def test_a_levels_text_makes_no_link_in_a_notification(code):
    write(code.folder, {"link.blockcode": KEEP.replace("Rock", "[a](command:b)")})
    code.open("link.blockcode")
    code.editor.locator(".codelens-decoration a", has_text="Run generator").click()
    message = code.toast("command:b").locator(".notification-list-item-message")
    expect(message).to_be_visible()
    expect(message.locator("a")).to_have_count(0)
    expect(code.preview["error"]).to_contain_text("[a](command:b)")
    code.run("Notifications: Clear All Notifications")


def test_a_lens_leads_to_an_unplayable_seed_and_a_search_can_be_cancelled(code):
    level = levelsmith.parse(RISKY, "blockcode")
    failing = [seed for seed in range(24) if not level.generate(seed).playable]
    write(code.folder, {"risky.blockcode": RISKY})
    code.open("risky.blockcode")
    code.editor.locator(".codelens-decoration a", has_text="seeds playable").click()
    preview = code.preview
    expect(preview["seed"]).to_have_value(str(failing[0]))
    expect(preview["verdict"]).to_have_text("Unplayable")
    preview.button("Next unplayable seed").click()
    expect(preview["seed"]).to_have_value(str(failing[1]))

    code.open("pathery/castle.blockcode")
    preview.wait_for("Castle")
    preview.button("Filter the seeds").click()
    preview["where"].fill("route_length > 9999")
    preview.press("Enter")
    expect(preview["progress"]).to_have_attribute("value", re.compile(r"0\.\d"))
    preview.button("Cancel").click()
    expect(preview["job"]).to_be_hidden()


def test_walls_outlive_switching_editing_reopening_and_reloading_and_are_in_the_saved_picture(code):
    preview = preview_of(code, "walls.blockcode", KEEP)
    preview.enter_seed(3)
    expect(preview["facts"]).to_have_text("seed 3 · score 4 · 2 walls")
    preview.button("Build walls").click()
    preview.click(2, 0)

    def still_stands(title):
        preview.wait_for(title)
        expect(preview["facts"]).to_have_text("seed 3 · score 6 · 1 of 2 walls")

    still_stands("Keep")
    code.open("pathery/castle.blockcode")
    preview.wait_for("Castle")
    code.open("walls.blockcode")
    still_stands("Keep")
    code.replace_line(1, 'Name "Fort"')
    still_stands("Fort")
    preview.press("Control+s")
    code.page.locator(".tab", has_text="Preview").get_by_role("button").click()
    expect(code.page.locator("iframe.webview")).to_have_count(0)
    code.focus_editor()
    preview.press("Control+k", "v")
    still_stands("Fort")
    code.reload()
    still_stands("Fort")

    preview["layers"].get_by_label("Route").uncheck()
    for name in ("saved.svg", "saved.png"):
        preview.button("Save the picture").click()
        assert code.save_as(code.folder / name).name == "walls-3.png"
    drawing = ElementTree.parse(code.folder / "saved.svg").getroot()
    assert [each.get("data-layer") for each in drawing.iterfind(".//*[@data-layer]")] == ["tiles"]
    assert "1 of 2 walls" in "".join(drawing.itertext())
    assert Image.open(code.folder / "saved.png").width == int(drawing.get("width"))


def test_every_control_works_on_every_format(code):
    """One panel follows the editor from file to file, because a new one takes seconds to open."""
    for number, example in enumerate(ONE_OF_EACH_FORMAT.values()):
        code.open(example)
        if number == 0:
            code.open_preview()
        path = code.folder / example
        Tour(code.preview, path, text=partial(code.unsaved_text, path), selected_line=code.expect_line).take()


def test_the_panel_follows_a_level_that_it_took_the_focus_from_before_the_server_knew_it(code):
    preview = preview_of(code, "early.blockcode", KEEP)
    write(code.folder, {"late.blockcode": KEEP.replace("Keep", "Late")})
    server = int((code.folder / ".venv/bin/served").read_text())
    os.kill(server, signal.SIGSTOP)
    try:
        code.open("late.blockcode")
        preview.button("Zoom in").click()
        expect(code.position).to_be_hidden()
    finally:
        os.kill(server, signal.SIGCONT)
    preview.wait_for("Late")


def test_the_panel_undoes_and_saves_strokes_on_the_unsaved_buffer(code):
    write(code.folder, OWN_FORMATS)
    preview, path = preview_of(code, "walk/hall.txt", HALL), code.folder / "walk/hall.txt"
    code.replace_line(2, "#@...$#")
    expect(preview["facts"]).to_contain_text("7x5")
    preview.enter("Paint")
    preview.choose_tile("#")
    preview.drag((3, 1), (3, 3))
    expect(preview["verdict"]).to_have_text("Unplayable")
    expect(code.editor).to_contain_text("#@.#.$#")
    assert path.read_text() == HALL
    preview.press("Control+z", *"q" * 30)  # No key that follows at once may reach the text.
    expect(preview["verdict"]).to_have_text("Playable")
    preview.press("Control+s")
    until(lambda: path.read_text() == HALL.replace("#@....#", "#@...$#"), "the undone stroke to be saved")
    preview.button("Redo").click()
    expect(preview["verdict"]).to_have_text("Unplayable")

    preview.click(2, 3)
    preview.click(4, 3)
    preview.press("Control+s")
    until(lambda: "#$###>#" in path.read_text(), "the strokes that were under way to be saved")
    code.focus_editor()
    code.page.keyboard.press("Control+z")
    expect(code.editor).to_contain_text("#$##.>#")
    preview.button("Undo").click()
    expect(code.editor).to_contain_text("#$.#.>#")

    code.replace_line(2, "#@$#..#")
    preview.button("Undo").click()
    expect(preview["notice"]).to_contain_text("undo it in the editor")
    expect(code.editor).to_contain_text("#@$#..#")


def test_a_path_is_traced_from_a_picture(code):
    shutil.copy(EXAMPLES / "path/courtyard.png", code.folder / "Cellar.PNG")
    code.open("Cellar.PNG")
    code.choose_in_explorer("Cellar.PNG", "Trace Walk Path")
    preview = code.preview
    expect(preview["paint-note"]).to_contain_text("no floor yet")
    code.run("View: Toggle Primary Side Bar Visibility")
    preview.trace((20, 380), (200, 240), (600, 380))
    expect(code.editor).to_contain_text("triangle")
    assert (code.folder / "Cellar.path.txt").read_text() == ""
    preview.button("Add point").click()
    preview.click(250.0, 320.0)
    expect(preview["facts"]).to_contain_text("3 triangles")
    preview.press("Control+z")
    expect(preview["facts"]).to_contain_text("1 triangle")
    preview.press("Control+s")
    until(lambda: (code.folder / "Cellar.path.txt").read_text().count("point ") == 3, "the floor to be saved")


def test_a_file_that_is_open_in_the_wrong_encoding_is_not_painted(code):
    (code.folder / "old.blockcode").write_bytes(KEEP.replace("Keep", "Château").encode("cp1252"))
    code.open("old.blockcode")
    code.open_preview()
    code.preview.enter("Paint")
    code.preview.choose_tile("r1")
    code.preview.click(1, 0)
    expect(code.preview["notice"]).to_contain_text("open in the wrong encoding")
    expect(code.page.locator(".tab.dirty")).to_have_count(0)


def test_the_verdict_follows_the_file_and_its_table_with_the_tab_open_or_closed(code):
    table = OWN_FORMATS["walk/levelsmith.toml"].replace("*.txt", "*.dat")
    write(code.folder, {"followed/levelsmith.toml": table})
    preview = preview_of(code, "followed/hall.dat", HALL)
    for is_open in (True, False):
        expect(preview["verdict"]).to_have_text("Playable")
        write(code.folder, {"followed/levelsmith.toml": table.replace("*.dat", "*.other")})
        expect(preview["error"]).to_contain_text(
            re.compile("not a level|cannot tell the format", re.IGNORECASE)
        )
        expect(preview["verdict"].filter(has_text="Playable")).to_be_hidden()
        write(code.folder, {"followed/levelsmith.toml": "oops\n" + table})
        expect(preview["error"]).to_contain_text("levelsmith.toml:1")
        write(code.folder, {"followed/levelsmith.toml": table})
        expect(preview["error"]).to_be_hidden()
        if is_open:
            code.close()
    write(code.folder, {"followed/hall.dat": HALL.replace(".>", "#>").replace("#.#\n", "###\n")})
    expect(preview["verdict"]).to_have_text("Unplayable")


def test_a_renamed_file_keeps_its_seed_and_its_walls(code):
    preview = preview_of(code, "before.blockcode", KEEP.replace("Keep", "Before"))
    preview.enter_seed(3)
    expect(preview["facts"]).to_contain_text("seed 3 ")
    preview.button("Build walls").click()
    preview.click(2, 0)
    expect(preview["facts"]).to_contain_text("1 of 2 walls")
    code.rename("after.blockcode")
    code.replace_line(1, 'Name "Moved"')
    preview.wait_for("Moved")
    expect(preview["facts"]).to_have_text("seed 3 · score 6 · 1 of 2 walls")


def test_a_level_is_gone_once_the_rename_that_made_it_is_undone(code):
    world = code.folder / "undone"
    write(world, {"lvl01.weaver.csv": "s,lvl02\n1,1\n", "lvl02.weaver.csv": "s,lvl01\n1,lvl02\n"})
    code.open("undone/lvl01.weaver.csv")
    expect(code.editor.locator(".codelens-decoration").first).to_be_attached()
    code.go_to(1, 5)
    code.page.keyboard.press("F2")
    code.page.locator(".rename-input").fill("lvl07")
    code.page.keyboard.press("Enter")
    until((world / "lvl07.weaver.csv").exists, "the renamed file")
    expect(code.editor).to_contain_text("s,lvl07")
    expect(code.page.locator(".tab.dirty")).to_have_count(0)
    code.focus_editor()
    code.page.keyboard.press("Control+z")
    until((world / "lvl02.weaver.csv").exists, "the old name")
    expect(code.editor).to_contain_text("s,lvl02")
    code.replace_line(2, "1,lvl07")
    expect(code.errors).to_have_count(1)


def test_new_level_makes_a_file_beside_the_open_one_and_never_replaces_any(code):
    write(code.folder, {"fresh/notes.md": "Notes", "fresh/taken.xsb": "mine"})
    code.open("fresh/notes.md")
    code.run("Levelsmith: New Level")
    code.choose("Sokoban collection")
    name = code.page.locator(".quick-input-box input")
    expect(name).to_have_value("level1.xsb")
    code.page.keyboard.type("taken")
    code.page.keyboard.press("Enter")
    expect(code.page.locator(".quick-input-message")).to_contain_text("taken.xsb exists already")
    name.fill("yard")
    name.press("Enter")
    expect(code.tab).to_contain_text("yard.xsb")
    expect(code.preview["verdict"]).to_have_text("Playable")
    assert (code.folder / "fresh/taken.xsb").read_text() == "mine"


def test_new_level_is_in_a_folders_menu_and_under_new_file(code):
    code.open("rooms/tomb.rooms")
    code.choose_in_explorer("rooms", "New Level")
    code.choose("Room templates")
    expect(code.page.locator(".quick-input-box input")).to_have_value("level1.rooms")
    code.page.keyboard.press("Enter")
    expect(code.tab).to_contain_text("level1.rooms")
    code.run("View: Toggle Primary Side Bar Visibility")
    code.preview.enter("Paint")
    code.preview.button("Add a room").click()
    expect(code.preview["notice"]).to_contain_text("Added Random 2")
    code.focus_editor()
    code.run("Create: New File...")
    code.choose("New Level")
    expect(code.page.locator(".quick-input-title")).to_have_text("New Level")


def test_a_chosen_format_wins_over_the_ending_and_outlives_a_reload(code):
    write(
        code.folder,
        {"chosen/levelsmith.toml": OWN_FORMATS["walk/levelsmith.toml"], "chosen/a.blockcode": HALL},
    )
    code.open("chosen/a.blockcode")
    code.run("Levelsmith: Choose Format")
    code.choose("cave")
    expect(code.language).to_have_text("Plain Text")
    code.open_preview()
    expect(code.preview["verdict"]).to_have_text("Playable")
    code.reload()
    expect(code.preview["verdict"]).to_have_text("Playable")
    code.focus_editor()
    code.run("Levelsmith: Choose Format")
    code.choose("Automatic")
    expect(code.language).to_have_text("BlockCode")
    expect(code.preview["error"]).to_be_visible()


def test_a_click_on_a_neighbours_chunk_opens_its_file_and_keeps_the_preview(code):
    document = Workspace().open(EXAMPLES / "spelunky2/dwellingarea.lvl").document
    level = document.generate(7)
    cell = next(index for index, span in enumerate(level.origins) if span and span.source == "generic.lvl")
    code.open("spelunky2/dwellingarea.lvl")
    code.open_preview()
    preview = code.preview
    preview.enter_seed(7)
    expect(preview["facts"]).to_contain_text("seed 7")
    preview.click(*reversed(divmod(cell, level.size[0])))
    expect(code.page.locator(".tab.active", has_text="generic.lvl")).to_be_visible()
    expect(code.editor.locator(".codelens-decoration").first).to_be_attached()
    preview.press("n")
    expect(preview["facts"]).to_contain_text("seed 8")
    code.focus_editor()
    expect(code.page.locator(".tab", has_text="Preview")).to_contain_text("dwellingarea.lvl")


def test_the_room_at_the_cursor_is_drawn_even_when_no_level_can_be_made(code):
    room = "1000000001\n" * 7 + "1111111111\n"
    write(code.folder, {"begun.rooms": f"//Random\n{room}\n{room}"})
    code.open("begun.rooms")
    code.open_preview()
    expect(code.preview["error"]).to_contain_text("Sides")
    code.go_to(12)
    expect(code.preview["close-up"]).to_contain_text("Random 2 · line 11")
    expect(code.preview["close-up"].locator("canvas")).to_be_visible()


def test_the_report_can_be_cancelled_opened_and_saved(code):
    code.open("pathery/castle.blockcode")
    code.run("Levelsmith: Open Report on Many Seeds")
    code.choose("100,000 seeds")
    code.toast("of 100,000 seeds").get_by_role("button", name="Cancel").click()
    expect(code.toasts).to_have_count(0)

    code.open("pacman/cellar.pacman")
    code.run("Levelsmith: Open Report on Many Seeds")
    expect(code.toast("cellar.pacman has no dice")).to_be_visible()

    write(code.folder, {"odds.blockcode": RISKY})
    code.open("odds.blockcode")
    code.run("Levelsmith: Open Report on Many Seeds")
    code.choose("1,000 seeds")
    expect(code.webview(0).locator("#failures")).to_contain_text("unplayable")
    expect(code.page.locator("iframe.webview")).to_have_count(1)
    code.page.locator(".editor-actions").get_by_label("Save Report").click()
    assert code.save_as(code.folder / "saved.html").name == "odds-report.html"
    assert "1,000 seeds" in (code.folder / "saved.html").read_text()


def test_files_that_keep_their_language_are_served_if_they_are_levels(code):
    files = {
        "notes.txt": "A level looks like this: " + MAP_CODE.format("Quoted"),
        "game/levelsmith.toml": '[files]\n"*.json" = "pathery"\n',
        "game/first.json": MAP_CODE.format("Configured"),
    }
    write(code.folder, files)
    preview = preview_of(code, "pasted [1].txt", MAP_CODE.format("Pasted"))
    expect(preview["title"]).to_have_text("Pasted")
    expect(preview["dice"]).to_be_hidden()
    expect(code.editor.locator(".codelens-decoration")).to_contain_text("Run generator")
    expect(code.language).to_have_text("Plain Text")
    code.open("game/first.json")
    expect(preview["title"]).to_have_text("Configured")
    expect(code.language).to_have_text("JSON")

    code.open("notes.txt")
    expect(code.page.get_by_label("Open Preview to the Side")).to_have_count(0)
    code.run("Levelsmith: Open Preview to the Side")
    expect(preview["error"]).to_contain_text("notes.txt is not a level")


def test_an_untitled_buffer_gets_a_format_and_the_configuration_gets_help(code):
    code.run("File: New Untitled Text File")
    code.page.keyboard.insert_text(KEEP.replace("Rock", "Rokc"))
    expect(code.errors).to_have_count(1)
    code.page.keyboard.press("Control+a")
    code.page.keyboard.insert_text("@..x>\n#####\n")
    code.run("Levelsmith: Choose Format")
    code.choose("mine")
    code.page.keyboard.press("Control+Shift+m")
    expect(code.page.locator(".markers-panel")).to_contain_text("the format's size says 30")
    code.run("View: Toggle Panel Visibility")
    code.run("View: Revert and Close Editor")

    write(code.folder, {"help/levelsmith.toml": "[check]\n\n"})
    code.open("help/levelsmith.toml")
    code.go_to(2)
    code.page.keyboard.press("Control+Space")
    expect(code.page.locator(".suggest-widget")).to_contain_text("min-playable")
    code.page.keyboard.press("Escape")
    code.page.keyboard.insert_text('ignore = ["no-eff]')
    code.preview.press("ArrowLeft", "Control+Space")
    code.page.locator(".suggest-widget .monaco-list-row", has_text="no-effect").click()
    expect(code.editor).to_contain_text('ignore = ["no-effect"]')


def test_a_workbook_is_checked_and_drawn_and_again_when_it_is_saved(code):
    def save(second_level):
        book = Workbook()
        book.active.title = "lvl01"
        book.active.append(["s", 1, "lvl02"])
        book.create_sheet("lvl02").append(second_level)
        book.save(code.folder / "~saving.tmp")
        (code.folder / "~saving.tmp").replace(code.folder / "world.weaver.xlsx")

    save(["s", "npc07"])
    code.open("world.weaver.xlsx")
    code.page.locator(".editor-actions").get_by_label("Check and Preview Workbook").click()
    problems, preview = code.page.locator(".markers-panel"), code.preview
    expect(problems).to_contain_text("lvl02!B1")
    preview["level"].select_option("lvl02")
    expect(preview["title"]).to_have_text("lvl02")
    preview.click(2, 1)
    expect(preview["notice"]).to_have_text("That is cell lvl02!B1")

    save(["s", "ppp", "lvl01"])
    expect(preview["facts"]).to_contain_text("3 plants")
    expect(problems).to_contain_text("No problems")

    code.reload()
    expect(preview["facts"]).to_contain_text("3 plants")
    save(["s", "pp", "npc08"])
    expect(problems).to_contain_text("lvl02!C1")
    expect(preview["findings"]).to_contain_text("lvl02!C1")
    code.run("View: Toggle Panel Visibility")


def test_the_server_is_found_by_the_setting_then_in_venv_then_on_path(code, studio):
    folder, on_path = code.folder, plant_server(studio[2] / "levelsmith")
    in_venv, by_setting = folder / ".venv/bin/served", plant_server(folder / "my tools/levelsmith")

    def serves(name):
        code.replace_line(1, f'Name "{name}"')
        expect(code.preview["title"]).to_have_text(name)

    def configure(path):
        write(folder, {".vscode/settings.json": json.dumps({"levelsmith.path": path})})

    preview_of(code, "found.blockcode", KEEP)
    os.kill(int(in_venv.read_text()), signal.SIGKILL)
    serves("After a crash")
    assert not on_path.exists()

    configure("my tool/levelsmith")
    expect(code.toast("but no program is there")).to_be_visible()
    configure("my tools/levelsmith")
    serves("By the setting")
    assert by_setting.exists()

    plant_script(folder / ".venv/bin/levelsmith", "echo 'No module named lark' >&2; exit 1")
    configure("")
    expect(code.toast("does not start (No module named lark)")).to_be_visible()
    shutil.rmtree(folder / ".venv")
    code.run("Levelsmith: Restart Server")
    serves("On PATH")
    assert on_path.exists()
    code.run("Notifications: Clear All Notifications")


def test_screenshot(code, tmp_path):
    """`make screenshot` keeps it for the manual."""
    code.open("pathery/castle.blockcode")
    code.open_preview()
    code.preview.enter_seed(7)
    expect(code.preview["facts"]).to_contain_text("seed 7 ")
    code.go_to(32, 15)
    until(lambda: code.preview.color_at(14.5, 1, "marks")[3], "the outlines")
    code.page.mouse.move(400, 18)  # The empty part of the tab bar, where it lights nothing up.
    expect(code.editor).to_contain_text("left")
    expect(code.editor.locator(".codelens-decoration")).to_contain_text("playable")
    code.page.screenshot(path=screenshot_path("vscode.png", tmp_path))


def test_a_key_behind_its_own_door_is_an_error(code):
    rules = (EXAMPLES / "dungeon/levelsmith.toml").read_text().replace(', "connected"', "")
    write(code.folder, {"vault/levelsmith.toml": rules, "vault/vault.txt": VAULT})
    code.open("vault/vault.txt")
    expect(code.errors).to_have_count(1)
    code.page.keyboard.press("F8")
    expect(code.page.locator(".marker-widget")).to_contain_text("lies behind the door")


def test_one_click_installs_the_server_and_an_untrusted_folders_own_is_not_run(launch, tmp_path):
    folder = tmp_path / "download"
    theirs = [plant_server(folder / name) for name in (".venv/bin/levelsmith", "tools/levelsmith")]
    settings = json.dumps({"levelsmith.path": "tools/levelsmith"})
    write(folder, {".vscode/settings.json": settings, "keep.blockcode": KEEP.replace("Rock", "Rokc")})
    with launch(folder) as (code, server, tools):
        (tools / "python3").rename(tools / "whole")
        plant_script(tools / "python3", '[ "$3" != venv ]')
        code.open("keep.blockcode")
        code.toast("until you trust it").get_by_role("button", name="Install").click()
        expect(code.toast("install python3-venv")).to_be_visible()
        (tools / "whole").replace(tools / "python3")
        code.toast("install python3-venv").get_by_role("button", name="Try Again").click()
        expect(code.toast("Installing the Levelsmith server").last).to_be_visible()
        expect(code.errors).to_have_count(1, timeout=600_000)
        assert list(server.home.glob("User/globalStorage/*/server-*/bin/levelsmith"))
        assert not any(trace.exists() for trace in theirs)

        code.run("Workspaces: Manage Workspace Trust")
        code.page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
        until(theirs[1].exists, "the trusted folder's server")


def test_every_file_name_that_the_server_knows_has_its_language():
    manifest = json.loads((ROOT / "vscode-extension/package.json").read_text())
    endings = {each["id"]: each["extensions"] for each in manifest["contributes"]["languages"]}
    for entry in table.FORMATS:
        texts = {suffix for suffix in entry.suffixes if not suffix.endswith(entry.binary_suffixes)}
        assert texts <= set(endings.get(f"levelsmith-{entry.name}", ()))
