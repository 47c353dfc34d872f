"""`levelsmith.toml` has a schema, and the server answers in it from that schema."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from levelsmith.config.editor import ConfigEditor
from levelsmith.config.schema import config_schema, schema_text
from levelsmith.errors import ConfigError
from levelsmith.project.workspace import Workspace
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.source import Source
from levelsmith.text.toml_words import find_key
from tests.support import CURSOR, EXAMPLES, ROOT, shared

KEEP = '[formats.keep]\nkind = "grid"\nfiles = ["*.keep"]\n'


def at_cursor(text):
    return ConfigEditor(Source("levelsmith.toml", text.replace(CURSOR, ""))), text.index(CURSOR)


def offers(text):
    editor, offset = at_cursor(text)
    return [each.label for each in editor.completions(offset)]


def mistakes(text):
    return [error.message for error in Draft7Validator(config_schema()).iter_errors(tomllib.loads(text))]


def test_the_published_schema_is_current():
    Draft7Validator.check_schema(config_schema())
    published = ROOT / "vscode-extension/schemas/levelsmith.json"
    assert published.read_text(encoding="utf-8") == schema_text(), "run `make docs`"


def test_every_key_has_a_description():
    def bare_keys(schema):
        if isinstance(schema, dict):
            yield from (
                key for key, each in schema.get("properties", {}).items() if "description" not in each
            )
            yield from bare_keys(list(schema.values()))
        elif isinstance(schema, list):
            yield from (key for each in schema for key in bare_keys(each))

    assert sorted(set(bare_keys(config_schema()))) == [], "give each of these fields a docstring"


def test_the_examples_and_the_manual_agree_with_the_schema():
    texts = [path.read_text(encoding="utf-8") for path in EXAMPLES.rglob("levelsmith.toml")]
    for page in (ROOT / "docs").rglob("*.md"):
        texts += re.findall(r"(?ms)^```toml(?: \S*levelsmith\.toml)?\n(.*?)^```$", page.read_text("utf-8"))
    assert len(texts) > 3
    assert [mistake for text in texts for mistake in mistakes(text)] == []


def is_accepted(path):
    try:
        Workspace().read_config(path)
    except ConfigError:
        return False
    return True


def test_the_schema_and_the_program_agree_on_the_tables_of_real_games():
    paths = sorted(shared("corpus").rglob("*.toml"))
    assert paths
    assert {path: not mistakes(path.read_text("utf-8")) for path in paths} == {
        path: is_accepted(path) for path in paths
    }


@pytest.mark.parametrize(
    "text",
    [
        "exclud = []",
        'check.seeds = "many"',
        'check.ignore = ["no-such-rule"]',
        "rooms.size = [1]",
        KEEP + "restarts = 3",
        KEEP + 'tiles.x.kind = "wall"',
    ],
)
def test_the_schema_refuses_a_mistake(text):
    assert mistakes(text)


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("$0", {"exclude", "check"}, {"seeds"}),
        ("[$0]", {"check", "rooms", "formats"}, {"exclude"}),
        ("[check]\r\nseeds = 5\r\nmi$0\r\n", {"min-playable"}, {"seeds", "exclude"}),
        ("check.$0", {"seeds"}, {"exclude"}),
        ('[check]\nignore = [\n  "unplayable", # [x]\n  "no$0"\n]', {'"no-effect"'}, {"seeds"}),
        (KEEP + "$0", {"movement", "pits"}, {"restarts", "kind"}),
        ('[formats.cave]\n$0\nkind = "rooms"', {"restarts"}, {"pits"}),
        ('[formats.cave]\nkind = "gr$0id"', {'"grid"', '"rooms"'}, {'"solid"'}),
        (KEEP + "pits = $0", {"true", "false"}, {"movement"}),
        (KEEP + '[formats.keep.tiles]\n"#" = { name = "a, }", $0 }', {"kind", "color"}, {"name", "pits"}),
        (KEEP + "tiles.'\"' = { kind = \"$0", {'"solid"'}, {'"grid"'}),
        (KEEP + '[files]\n"*.dat" = $0', {'"keep"', '"pacman"'}, set()),
        ('exclude = "broken\n[check]\n$0', {"seeds"}, {"exclude"}),
    ],
)
def test_completion_offers_what_fits(text, wanted, unwanted):
    assert set(offers(text)) & (wanted | unwanted) == wanted


def test_nothing_is_offered_in_a_comment_or_an_unknown_table():
    assert offers("# see $0") == offers("[nothing]\n$0") == []


@pytest.mark.parametrize(
    ("line", "label", "completed"),
    [
        ('movement = "wa$0x" # how', '"walk"', 'movement = "walk" # how'),
        ('movement = "wa$0x # how', '"walk"', 'movement = "walk" # how'),
        ('tiles.x = { kind = "$0 }', '"solid"', 'tiles.x = { kind = "solid" }'),
        ('tiles.x = { kind = "$0, name = "a" }', '"solid"', 'tiles.x = { kind = "solid", name = "a" }'),
        ('[check]\nignore = ["$0]', '"no-effect"', '[check]\nignore = ["no-effect"]'),
        ('[check]\nignore = ["$0"]', '"no-effect"', '[check]\nignore = ["no-effect"]'),
        ("[check]\nignore = ['no$0, 'a']", '"no-effect"', "[check]\nignore = [\"no-effect\", 'a']"),
        ('["$0]', "check", "[check]"),
        ("[ch$0e.per-file-ignores]", "check", "[check.per-file-ignores]"),
    ],
)
def test_a_completion_replaces_the_whole_word_and_nothing_after_it(line, label, completed):
    editor, offset = at_cursor(KEEP + line)
    offer = next(each for each in editor.completions(offset) if each.label == label)
    assert apply_edits(KEEP + line.replace(CURSOR, ""), [Edit(offer.span, label)]) == KEEP + completed


def test_hover_gives_a_keys_meaning_choices_and_default_and_a_rules_summary():
    editor, offset = at_cursor(KEEP + 'move$0ment = "walk"')
    hover = editor.hover(offset)
    assert hover.title == "formats.keep.movement"
    assert '"walk"' in hover.paragraphs[1]
    assert hover.paragraphs[2] == 'The default is "none".'
    editor, offset = at_cursor('check.ignore = ["no-$0effect"]')
    assert editor.hover(offset).title == "no-effect"


@given(st.lists(st.sampled_from([*"[]{}=,.#\"'\\ \n", '"""', "check", "formats", "kind", "tiles", "ignore"])))
def test_any_text_gives_answers_that_lie_at_the_cursor(pieces):
    editor = ConfigEditor(Source("levelsmith.toml", text := "".join(pieces)))
    for offset in range(len(text) + 1):
        for answer in filter(None, [editor.hover(offset), *editor.completions(offset)[:1]]):
            assert answer.span.start <= offset <= answer.span.end <= len(text)


@pytest.mark.parametrize(
    "text",
    [
        '# "#" = 1\n[a.tiles]\n"." = { name = "#" }\n$0"#" = {}',
        "[b.tiles]\n'#' = {}\n[a]\ntiles = { x = { y = [1, 2] }, $0'#' = {} }",
        '[a.tiles.$0"\\u0023"]\nname = "wall"',
        'a.note = """\n[a.tiles]\n"#" = {}\n"""\na . tiles . $0"#".name = "wall"',
    ],
)
def test_a_key_is_found_however_it_is_written(text):
    source = Source("levelsmith.toml", text.replace(CURSOR, ""))
    assert "#" in tomllib.loads(source.text)["a"]["tiles"]
    assert find_key(source, ("a", "tiles", "#")).start == text.index(CURSOR)


async def test_the_server_answers_in_the_configuration(editor, folder):
    hover = await editor.ask_at("hover", "levelsmith.toml", "[check]\nse$0eds = 5")
    assert hover["contents"]["value"].startswith("**check.seeds**")
    items = (await editor.ask_at("completion", "levelsmith.toml", "[check]\nse$0"))["items"]
    assert "seeds = $0" in [item["textEdit"]["newText"] for item in items]
    assert await editor.ask_at("hover", "other.toml", "[check]\nse$0eds = 5") is None


async def test_a_tile_leads_to_its_entry_in_the_configuration(editor, folder):
    text = KEEP + 'tiles."#" = { kind = "solid" }\n[rooms.tiles]\n"#" = { kind = "hazard" }\n'
    config = (folder({"levelsmith.toml": text}) / "levelsmith.toml").as_uri()

    async def definitions(name, marked):
        found = await editor.ask_at("definition", name, marked)
        return [(each["uri"], *each["range"]["start"].values()) for each in found]

    assert await definitions("a.keep", "#$0#") == [(config, 3, 6)]
    assert await definitions("a.rooms", "//Sides\n0$0#0\n") == [(config, 5, 0)]
    editor.open("levelsmith.toml", "# Not saved yet\n" + text)
    assert await definitions("b.keep", "#$0#") == [(config, 4, 6)]
