"""Who may talk to `levelsmith preview`, and which files it will read and write."""

import json
import os
import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp
import pytest

from levelsmith.errors import FileError, UsageError
from levelsmith.preview import paint
from levelsmith.preview.request import Job, Request, Stroke, Tool
from levelsmith.web.history import History
from levelsmith.web.library import LevelLibrary
from tests.preview.levels import HALL, KEEP, OWN_FORMATS
from tests.preview.page import serving
from tests.support import EXAMPLES, run


@pytest.fixture(scope="module")
def address():
    with serving(cwd=EXAMPLES / "pathery") as (printed, _):
        yield urlsplit(printed)


def ask(address, target, method="GET", **headers):
    connection = HTTPConnection(address.netloc)
    connection.request(method, target, headers=headers)
    return connection.getresponse()


def test_the_first_line_is_a_loopback_address_with_a_token(address):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}", address.geturl())


def test_the_token_is_in_each_address_and_in_no_cookie_or_referrer(address):
    page = ask(address, f"/?{address.query}")
    assert (page.getheader("Set-Cookie"), page.getheader("Referrer-Policy")) == (None, "no-referrer")
    base = re.search(r'src="(.*)/main.js"', page.read().decode())[1]
    script = ask(address, f"{base}/main.js")
    assert (script.status, script.getheader("Content-Type")) == (200, "text/javascript; charset=utf-8")
    assert ask(address, f"{base}/..%2Fservice.py").status == 404


@pytest.mark.parametrize(
    "host", ["localhost:9000", "LOCALHOST", "localhost.:1", "game.localhost:80", "127.0.0.2:22", "[::1]:9000"]
)
def test_any_loopback_name_and_port_is_served(address, host):
    assert ask(address, f"/?{address.query}", Host=host, Origin=f"http://{host}").status == 200


@pytest.mark.parametrize(
    "cookies",
    ['a={"b": [1, 2]}; =; "; $x=\xff\xfe', "; ".join(["a=" + "b" * 4094] * 180)],
    ids=["odd", "large"],
)
def test_the_cookies_of_other_programs_do_no_harm(address, cookies):
    assert ask(address, f"/?{address.query}", Cookie=cookies).status == 200


@pytest.mark.parametrize(
    ("target", "method", "headers"),
    [
        ("/", "GET", {}),
        ("/main.js", "GET", {}),
        ("/nothing", "GET", {}),
        ("/?token=wrong", "GET", {}),
        ("/?token=%C3%A9", "GET", {}),
        ("/?TOKEN", "GET", {"Host": "example.invalid"}),
        ("/wrong/main.js", "GET", {}),
        ("/?TOKEN", "GET", {"Host": "localhost.example.invalid"}),
        ("/?TOKEN", "GET", {"Host": "127.0.0.1.example.invalid"}),
        ("/?TOKEN", "GET", {"Host": "notlocalhost"}),
        ("/?TOKEN", "GET", {"Host": "0.0.0.0"}),
        ("/?TOKEN", "GET", {"Host": "localhost:9000", "Origin": "http://localhost:9001"}),
        ("/?TOKEN", "GET", {"Origin": "http://example.invalid"}),
        ("/?TOKEN", "GET", {"Origin": "null"}),
        ("/?TOKEN", "POST", {}),
        ("/socket?TOKEN", "GET", {"Upgrade": "websocket", "Connection": "Upgrade"}),
    ],
)
def test_any_other_request_gets_403(address, target, method, headers):
    assert ask(address, target.replace("TOKEN", address.query), method, **headers).status == 403


async def test_the_socket_reads_only_levels_and_outlives_bad_messages(address):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(
            f"ws://{address.netloc}/socket?{address.query}", origin=f"http://{address.netloc}"
        ) as line,
    ):

        async def call(method, **params):
            await line.send_json({"id": 1, "method": method, "params": params})
            return await line.receive_json()

        assert (await line.receive_json())["type"] == "welcome"
        await line.send_str("[[no JSON")
        for uri in ("../rooms/tomb.rooms", str(EXAMPLES / "rooms/tomb.rooms"), "../grid/levelsmith.toml"):
            assert "is not among the levels" in (await call("source", uri=uri))["error"]
        assert "no call named" in (await call("dance", uri="castle.blockcode"))["error"]
        assert "not one that" in (await call("scene", uri="castle.blockcode", walls=3))["error"]
        assert "a seed is" in (await call("scene", uri="castle.blockcode", seed=-1))["error"]
        answer = await call("source", uri="castle.blockcode", source="thin-ice.pathery")
        assert json.loads(answer["json"])["name"] == "castle.blockcode"


def test_a_taken_port_and_a_wrong_path_get_a_clear_message(folder):
    folder({"notes.md": "No level"})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("preview", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.code, result.out) == (2, "")
    assert re.search(r"cannot listen on port \d+: address already in use\. Name another", result.err)
    for arguments, message in [
        (["gone.pacman"], "cannot read gone.pacman: no such file"),
        (["notes.md"], "cannot tell the format of notes.md"),
        (["--level", "x"], "--level needs a file"),
        ([EXAMPLES / "pacman/cellar.pacman", "--level", "x"], "does not support --level"),
    ]:
        result = run("preview", "--no-browser", *arguments)
        assert result.code == 2
        assert message in result.err


def stroke_on(library, uri):
    """Returns what saves a wall at 2,1, as the level is now."""
    preview, history = library.open(uri), History(library)
    stroke, layout = Stroke(Tool.PENCIL, "#", ((2, 1),)), preview.shown(Request()).layout
    change = paint.paint(preview, Request(revision=preview.revision, layout=layout, stroke=stroke), Job())
    return lambda: history.save(uri, preview.file, change)


def test_a_save_by_another_program_is_never_overwritten_even_within_one_tick(folder):
    path = folder({**OWN_FORMATS, "walk/a.txt": HALL}) / "walk/a.txt"
    library, then = LevelLibrary("."), path.stat()
    save, theirs = stroke_on(library, "walk/a.txt"), HALL.replace("$", ".")
    path.write_text(theirs)
    os.utime(path, ns=(then.st_atime_ns, then.st_mtime_ns))
    with pytest.raises(UsageError, match="saved by another program"):
        save()
    assert path.read_text() == library.open("walk/a.txt").file.document.source.text == theirs


@pytest.fixture
def rival(monkeypatch):
    """Call it to have another program save a file while our draft is being flushed to the disk."""

    def save_meanwhile(path, text):
        monkeypatch.setattr(os, "fsync", lambda _: path.write_text(text))

    return save_meanwhile


def test_a_save_while_a_stroke_is_being_written_is_kept(folder, rival):
    path = folder({**OWN_FORMATS, "walk/a.txt": HALL}) / "walk/a.txt"
    save, theirs = stroke_on(LevelLibrary("."), "walk/a.txt"), HALL + "#######\n"
    rival(path, theirs)
    with pytest.raises(UsageError, match="saved by another program, so that stroke was not saved"):
        save()
    assert path.read_text() == theirs
    assert sorted(each.name for each in path.parent.iterdir()) == ["a.txt", "levelsmith.toml"]


def test_a_save_to_a_file_with_two_links_is_kept(folder):
    path = folder({**OWN_FORMATS, "walk/a.txt": HALL}) / "walk/a.txt"
    path.with_name("twin").hardlink_to(path)
    save = stroke_on(LevelLibrary("."), "walk/a.txt")
    path.write_text("theirs")
    with pytest.raises(UsageError, match="saved by another program"):
        save()
    assert path.read_text() == "theirs"


@pytest.mark.parametrize(
    ("command", "text"),
    [(["fmt"], KEEP.replace("Fill", "fill")), (["check", "--fix"], KEEP.replace("Rock EndOfLine", "Rock"))],
    ids=["fmt", "fix"],
)
def test_a_save_while_a_command_rewrites_the_file_is_kept(folder, rival, command, text):
    path = folder({"a.blockcode": text}) / "a.blockcode"
    rival(path, "theirs")
    result = run(*command, "a.blockcode")
    assert (result.code, path.read_text()) == (2, "theirs")
    assert "a.blockcode: another program has saved it" in result.err


def test_a_deleted_file_is_not_made_again_and_a_link_out_of_the_folder_is_not_followed(folder):
    root = folder({**OWN_FORMATS, "walk/a.txt": HALL, "outside.txt": HALL})
    (root / "walk/link.txt").symlink_to(root / "outside.txt")
    library = LevelLibrary("walk")
    with pytest.raises(UsageError, match="outside the folder"):
        stroke_on(library, "link.txt")()
    save = stroke_on(library, "a.txt")
    (root / "walk/a.txt").unlink()
    with pytest.raises(FileError, match="no such file"):
        save()
    assert not (root / "walk/a.txt").exists()
    assert (root / "outside.txt").read_text() == HALL


def test_a_read_only_file_is_named(folder, monkeypatch):
    path = folder({**OWN_FORMATS, "walk/a.txt": HALL}) / "walk/a.txt"
    save, opener = stroke_on(LevelLibrary("walk/a.txt"), "a.txt"), type(path).open

    def refuse_writes(self, mode="r", *others, **named):
        """Permissions would not stop a test that runs as root."""
        if self == path and "+" in mode:
            raise PermissionError(13, "Permission denied")
        return opener(self, mode, *others, **named)

    monkeypatch.setattr(type(path), "open", refuse_writes)
    with pytest.raises(FileError, match=r"cannot write .*a\.txt: permission denied"):
        save()
    assert path.read_text() == HALL


def test_a_file_known_by_its_content_keeps_its_format_while_it_is_broken(folder):
    root = folder({"pasted.txt": "3.2.1.A...:,s1.1,f1."})
    library = LevelLibrary("pasted.txt")
    (root / "pasted.txt").write_text("no map code")
    assert library.open("pasted.txt").file.document.blocked
