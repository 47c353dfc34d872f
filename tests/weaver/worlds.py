"""Writes one world in each of the forms that it can be kept in."""

import csv
import io
import json
import zipfile

from openpyxl import Workbook

from tests.support import EXAMPLES, run

NPC_HEADINGS = "id,name,text\n"


def example_world():
    paths = sorted((EXAMPLES / "weaver").glob("*.weaver.csv"))
    return {path.name.split(".")[0]: list(csv.reader(io.StringIO(path.read_text("utf-8")))) for path in paths}


def as_text(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def as_files(world, name="{}.weaver.csv", separator=",", encoding="utf-8", **options):
    return {
        name.format(tab): as_text(rows, separator, **options).encode(encoding) for tab, rows in world.items()
    }


def book_of(world):
    """Digits become numbers, as they do when typed."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in world.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(value) if str(value).isdigit() else value or None for value in row])
    return book


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def as_workbook(world):
    return saved(book_of(world))


def repacked(data, part, change):
    """A workbook with one part of its XML changed."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def findings(*paths):
    """Most of these worlds end in a level without an exit, whose note is left out."""
    result = run("check", *paths, "--output-format", "json", "--ignore", "dead-end-map")
    assert result.code in (0, 1), result.err
    return json.loads(result.out)


def brief(*paths):
    return sorted((each["cell"], each["rule"]) for each in findings(*paths))


def level(path, *options):
    result = run("generate", path, "--output-format", "json", *options)
    assert result.code == 0, result.err
    return json.loads(result.out)
