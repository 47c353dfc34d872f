"""A server on loopback stands in for Google's."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from levelsmith.limits import MAX_FILE_BYTES
from tests.weaver.worlds import as_workbook, example_world

BOOKS = {"good": as_workbook(example_world()), "flawed": as_workbook({"lvl01": [["s", "npc03"]]})}
SIGN_IN = b"<!DOCTYPE html><title>Sign in</title>"


class Sheets(BaseHTTPRequestHandler):
    """The sheet's id says how to answer."""

    def do_GET(self):
        self.server.asked.append(self.path)
        with suppress(ConnectionError):
            self.answer(self.path.split("/"))

    def answer(self, path):
        match path[1:]:
            case ["files", name]:
                self.send(200, BOOKS[name])
            case [_, _, "e", name, "pub?output=xlsx"]:
                self.send(200, BOOKS[name]) if name in BOOKS else self.send(401)
            case ["login"]:
                self.send(200, SIGN_IN, {"Content-Type": "text/html; charset=utf-8"})
            case [_, _, "good" | "flawed" as name, _]:
                self.send(307, headers={"Location": f"/files/{name}"})
            case [_, _, "private", _]:
                self.send(302, headers={"Location": "/login"})
            case [_, _, "circle", _]:
                self.send(302, headers={"Location": self.path})
            case [_, _, "cut", _]:
                self.send(200, BOOKS["good"][:100], {"Content-Length": len(BOOKS["good"])})
            case [_, _, "silent", _]:
                self.server.over.wait()
            case [_, _, "stalled", _]:
                self.send(200, b"PK", {"Content-Length": 100})
                self.server.over.wait()
            case [_, _, "trickle", _]:
                self.send(200, b"PK")
                while not self.server.over.wait(0.02):
                    self.wfile.write(b".")
            case [_, _, "endless", _]:
                self.send(200, b"PK")
                for _ in range(4):
                    self.wfile.write(bytes(MAX_FILE_BYTES))
                self.server.sent_all = True
            case [_, _, "hangs-up", _]:
                pass
            case [_, _, status, _]:
                self.send(int(status), SIGN_IN)

    def send(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving_sheets():
    with ThreadingHTTPServer(("127.0.0.1", 0), Sheets) as server:
        server.asked, server.over, server.sent_all = [], Event(), False
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.link = lambda name: f"{server.origin}/spreadsheets/d/{name}/edit?usp=sharing#gid=0"
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.over.set()
            server.shutdown()
