"""A rename never merges two names, and never puts the rest of another file at risk."""

import pytest
from pygls.exceptions import JsonRpcException

from tests.lsp.driver import edited
from tests.support import CURSOR

LEVEL = "s,npc$001\n"
CHARACTERS = "id,name,text\nnpc01,Zoë,Ça va\nnpc02,Bo,Bye\n"
POINTS = "point a { x=0 y=0 }\npoint b { x=9 y=0 }\npoint c { x=0 y=9 }\n"
MAZE = "x=4\ny=3\n{}\nMAPSTART\n####\n#r0#\n####\n"

# Each has the file with the cursor first, then a name that is used but undefined, then a name that is free.
MERGES = [
    ({"a.path.txt": POINTS + "triangle { points=$0a,b,c }\ntriangle { points=b,c,lost }"}, "lost", "new"),
    ({"a.path.txt": POINTS + "triangle { points=$0gone,b,c }\ntriangle { points=b,c,lost }"}, "lost", "a"),
    ({"a.blockcode": "Map\ns1 $01 f1\nEndOfMap\nFill 1 Ice EndOfLine\nFill 2 Ice EndOfLine"}, "2", "3"),
    ({"a.rooms": "/*\nM = mummy\n*/\n//Sides\n0$0M0\n0X0\n"}, "X", "Y"),
    ({"a.lvl": "\\?floor $0q\n\\.side\nqX\n"}, "X", "`"),
    ({"lvl01.weaver.csv": "s,npc$001,npc07", "npcs.weaver.csv": CHARACTERS}, "npc07", "npc08"),
    ({"lvl01.weaver.csv": LEVEL, "lvl02.weaver.csv": "s,npc7", "npcs.weaver.csv": CHARACTERS}, "7", "8"),
    ({"lvl01.weaver.csv": "s,lvl$002", "lvl02.weaver.csv": "s,lvl01,lvl09"}, "lvl09", "lvl08"),
    (
        {"hall.pacman": MAZE.format("mapchange=$0cave"), "cave.pacman": MAZE.format("mapchange=pit")},
        "pit",
        "den",
    ),
]


async def test_a_name_that_is_used_but_undefined_is_refused(editor, folder):
    for number, (files, used, free) in enumerate(MERGES):
        folder({f"{number}/{name}": text.replace(CURSOR, "") for name, text in files.items()})
        name, text = next(iter(files.items()))
        with pytest.raises(JsonRpcException, match=r"already"):
            await editor.ask_at("rename", f"{number}/{name}", text, newName=used)
        assert any((await editor.ask_at("rename", f"{number}/{name}", text, newName=free)).values())


async def test_the_refusal_says_where_the_name_is_used(editor, folder):
    folder({"lvl02.weaver.csv": "s,1\n1,npc07", "npcs.weaver.csv": CHARACTERS})
    with pytest.raises(JsonRpcException, match=r"already used on line 2 of lvl02\.weaver\.csv"):
        await editor.ask_at("rename", "lvl01.weaver.csv", LEVEL, newName="npc07")


async def test_a_closed_file_is_edited_only_if_every_editor_would_save_it_as_it_was(editor, folder):
    for data, reason in [
        (CHARACTERS.encode("cp1252"), "has characters that an editor could damage"),
        (CHARACTERS.replace("\n", "\r\n", 1).encode(), "has mixed line ends"),
        (CHARACTERS.replace("\n", "\r").encode(), "has old Mac line ends"),
    ]:
        folder({"npcs.weaver.csv": data})
        with pytest.raises(JsonRpcException, match=f"npcs.weaver.csv {reason}"):
            await editor.ask_at("rename", "lvl01.weaver.csv", LEVEL, newName="npc05")
    for text, codec in [
        (CHARACTERS, "utf-8"),
        (CHARACTERS.replace("\n", "\r\n"), "utf-8-sig"),
        (CHARACTERS, "utf-16"),
    ]:
        uri = (folder({"npcs.weaver.csv": text.encode(codec)}) / "npcs.weaver.csv").as_uri()
        edit = await editor.ask_at("rename", "lvl01.weaver.csv", LEVEL, newName="npc05")
        assert edited(text, edit["changes"][uri]) == text.replace("npc01", "npc05")


async def test_where_the_configuration_names_an_encoding_only_ascii_is_beyond_doubt(editor, folder):
    characters = "id,name,text\nnpc01,Юля,Привет\n"
    folder({"levelsmith.toml": 'encoding = "cp1251"'})
    for codec in ("cp1251", "utf-8"):
        folder({"npcs.weaver.csv": characters.encode(codec)})
        with pytest.raises(JsonRpcException, match="an editor could damage"):
            await editor.ask_at("rename", "lvl01.weaver.csv", LEVEL, newName="npc05")
    folder({"npcs.weaver.csv": characters.encode("ascii", "replace")})
    assert len((await editor.ask_at("rename", "lvl01.weaver.csv", LEVEL, newName="npc05"))["changes"]) == 2


async def test_an_open_file_is_edited_only_if_the_editor_has_read_it_rightly(editor, folder):
    data = CHARACTERS.encode("cp1252")
    folder({"npcs.weaver.csv": data})
    uri = editor.open("npcs.weaver.csv", data.decode(errors="replace"))
    with pytest.raises(JsonRpcException, match="is open in the wrong encoding"):
        await editor.ask_at("rename", "lvl01.weaver.csv", LEVEL, newName="npc05")
    editor.change(uri, CHARACTERS)
    edit = await editor.ask_at("rename", "lvl01.weaver.csv", LEVEL, newName="npc05")
    assert edited(CHARACTERS, edit["changes"][uri]) == CHARACTERS.replace("npc01", "npc05")
