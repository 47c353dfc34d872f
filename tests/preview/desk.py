"""Makes the page's calls on a file and saves its strokes, as `levelsmith preview` does."""

import json

from levelsmith.lint.context import CancelToken
from levelsmith.preview import service
from levelsmith.preview.request import read_request
from levelsmith.web.history import History
from levelsmith.web.library import LevelLibrary


class Desk:
    def __init__(self, path, **subject):
        self.path, self.subject = path, {"seed": 7, **subject}
        self.library = LevelLibrary(str(path.parent))
        self.history = History(self.library)
        self.reports = []

    @property
    def preview(self):
        return self.library.open(self.path.name)

    @property
    def shown(self):
        return self.preview.shown(read_request(self.subject))

    @property
    def painter(self):
        return self.shown.document.painter(self.shown.level)

    def call(self, method, cancel=None, **params):
        preview, request = self.preview, read_request(self.subject | params)
        answer = service.answer(method, preview, request, cancel or CancelToken(), self.reports.append, 1)
        if answer.change:
            self.history.save(self.path.name, preview.file, answer.change)
        return json.loads(answer.json)

    def paint(self, tool, tile, *points):
        stroke = {"tool": tool, "tile": tile, "points": points}
        return self.call("paint", revision=self.preview.revision, layout=self.shown.layout, stroke=stroke)

    def undo(self):
        if self.history.can_undo(self.path.name):
            self.history.undo(self.path.name)
