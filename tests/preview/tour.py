"""A tour uses every control that a level offers. Both hosts take it, on an example of each format."""

import re
from contextlib import suppress
from itertools import product

from playwright.sync_api import expect

from levelsmith.errors import UsageError
from levelsmith.kit.capabilities import HasOverview
from levelsmith.kit.mesh_painter import MeshPainter
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.scene import hit_test
from levelsmith.scene.scene import Interaction
from levelsmith.text.edits import apply_edits
from tests.editors.workbench import until
from tests.support import EXAMPLES, example_files

SEED = 7
ONE_OF_EACH_FORMAT = {
    f"{path.relative_to(EXAMPLES).parts[0]}-{Workspace().open(path).document.format}": path.relative_to(
        EXAMPLES
    )
    for path in reversed(example_files())
    if not Workspace().open(path).document.blocked and path.stem not in ("colours.weaver", "npcs.weaver")
}


class Tour:
    def __init__(self, page, path, *, text, selected_line):
        """`text` gives the host's text, and `selected_line` waits for a line to be selected."""
        self.page, self.text, self.selected_line = page, text, selected_line
        self.document = Workspace().open(path).document
        self.level = self.document.generate(SEED if self.document.is_generator else 0)
        self.scene = self.document.picture(self.level, RouteQuery())
        self.painter = self.document.painter(self.level)
        width, height = self.level.size
        cells = product(range(width), range(height)) if self.level.grid else ()
        self.cells = sorted(cells, key=lambda cell: abs(cell[0] - width // 2) + abs(cell[1] - height // 2))

    def take(self):
        self.page.wait_for(self.scene.title)
        for stop in (self.seeds, self.view, self.source, self.walls, self.route, self.paint, self.play):
            stop()
        expect(self.page["error"]).to_be_hidden()

    def seeds(self):
        page = self.page
        expect(page["dice"]).to_be_visible(visible=self.document.is_generator)
        if self.document.is_generator:
            page.enter_seed(SEED - 2)
            page.button("Next seed").click()
            page.press("g")
            expect(page["gallery"].locator("b")).to_have_text([str(SEED - 1 + each) for each in range(12)])
            page["gallery"].locator("button").nth(1).click()
        facts = [each for each in self.scene.facts if self.document.is_generator or "seed" not in each]
        expect(page["facts"]).to_have_text(" · ".join(facts))
        expect(page["legend"].locator("li")).to_have_text([entry.meaning for entry in self.scene.legend])

    def view(self):
        page, fitted = self.page, self.page.view()
        page.button("Zoom in").click()
        assert page.view()[2] > 1.3 * fitted[2]
        page.press("0")
        assert page.view() == fitted
        for box in page["layers"].get_by_role("checkbox").all()[-1:]:
            whole = page["picture"].evaluate("canvas => canvas.toDataURL()")
            box.uncheck()
            page.settle()
            assert page["picture"].evaluate("canvas => canvas.toDataURL()") != whole
            box.check()

    def source(self):
        source = self.document.source
        spots = self.cells or [tuple(map(float, point)) for point in self._inner_points()]
        middles = ((spot, (spot[0] + 0.5, spot[1] + 0.5) if self.cells else spot) for spot in spots)
        spans = ((spot, hit_test.source_at(self.scene, middle)) for spot, middle in middles)
        spot, span = next((spot, span) for spot, span in spans if span and span.source == source.id)
        self.page.click(*spot)
        self.selected_line(source.position(span.start).line)
        expect(self.page["pointer"]).to_have_text(re.compile(r"x -?\d+, y -?\d+"))

    def walls(self):
        page, is_offered = self.page, Interaction.PLACE_WALLS in self.scene.interactions
        expect(page["place-walls"]).to_be_visible(visible=is_offered)
        if is_offered:
            for cell in self.cells:
                with suppress(UsageError):
                    route = self.document.route(self.level, RouteQuery([cell]))
                    if route.reachable and route.length != self.level.metrics["route_length"]:
                        break
            page.press("w")
            page.click(*cell)
            expect(page["facts"]).to_contain_text("1 of")
            expect(page.metric("Route length")).to_have_text(f"{route.length:g}")
            page.button("Find best walls").click()
            expect(page["own-walls"]).to_be_visible()
            until(lambda: float(page.metric("Route length").inner_text()) > route.length, "better walls")
            page.button("My walls").click()
            expect(page["job"]).to_be_hidden()
            expect(page.metric("Route length")).to_have_text(f"{route.length:g}")
            page.press("Escape", "w")
            expect(page["facts"]).to_have_text(" · ".join(self.scene.facts))

    def route(self):
        page, is_offered = self.page, Interaction.PICK_TWO_POINTS in self.scene.interactions
        expect(page["pick-two-points"]).to_be_visible(visible=is_offered)
        if is_offered:
            ends = self._joined_cells() if self.cells else self._inner_points()[:2]
            page.button("Find route").click()
            page.click(*ends[0])
            expect(page["hint"]).to_contain_text("where the route ends")
            page.click(*ends[1])
            expect(page["verdict"]).to_have_text("Route found")
            shown = float(page.metric("Route length").inner_text().replace(",", ""))
            length = self.document.route(self.level, RouteQuery(ends=tuple(ends))).length
            assert abs(shown - length) <= (0 if self.cells else 3)
            page.press("Escape", "t")
            expect(page["clear"]).to_be_hidden()

    def paint(self):
        page, painter, source = self.page, self.painter, self.document.source
        page.enter("Paint")
        if not (painter.palette or isinstance(painter, MeshPainter)):
            expect(page["paint-note"]).to_have_text(re.compile(re.escape(painter.note), re.IGNORECASE))
            expect(page["paint-tools"]).to_be_hidden()
            page.enter("Look")
            return
        if painter.palette:
            strokes = ({cell: tile.spelling} for cell in self.cells for tile in painter.palette[:3])
            paintable = (each for each in strokes if painter.spelling_at(*each) is not None)
            stroke = next(each for each in paintable if self._stays_in_file(painter.paint(each)))
            page.choose_tile(*stroke.values())
            page.click(*next(iter(stroke)))
            until(lambda: self.text() == apply_edits(source.text, painter.paint(stroke)), "the stroke")
        else:
            x, y = map(float, next(iter(painter.handles.values())))
            page.drag((x, y), (x + 6, y + 4))
            until(lambda: self.text() != source.text, "the moved point")
        page.button("Undo").click()
        until(lambda: self.text() == source.text, "the undone stroke")
        page.enter("Look")

    def play(self):
        world = self.document.whole_world() if isinstance(self.document, HasOverview) else None
        page, verdict = self.page, (world.generate(0) if world else self.level).verdict
        expect(page["mode-play"]).to_be_visible(visible=bool(verdict and verdict.map.starts))
        if verdict and verdict.map.starts:
            page.enter("Play")
            assert verdict.solution
            expect(page["outlook"]).to_have_text("Can still be won")
            page.press("h")
            expect(page["notice"]).to_contain_text("Enter makes the move")
            page.press("Enter")
            expect(page["move-count"]).to_have_text("1 move")
            page.press("z")
            expect(page["move-count"]).to_have_text("0 moves")
            page.button("Show solution").click()
            expect(page["outlook"]).to_contain_text("Won in")
            page.button("Restart").click()
            expect(page["move-count"]).to_have_text("0 moves")
            page.enter("Look")

    def _stays_in_file(self, edits):
        source = self.document.source
        is_own = all(edit.span.source == source.id for edit in edits)
        return is_own and apply_edits(source.text, edits) != source.text

    def _inner_points(self):
        places = {each["id"]: (each["x"], each["y"]) for each in self.level.details["points"]}
        corners = ([places[name] for name in each["points"]] for each in self.level.details["triangles"])
        return [tuple(float(sum(axis) // 3) for axis in zip(*each, strict=True)) for each in corners]

    def _joined_cells(self):
        pairs = (((x, y), (x + 1, y)) for x, y in self.cells)
        return next(each for each in pairs if self.document.route(self.level, RouteQuery(ends=each)).length)
