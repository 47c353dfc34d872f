"""The fewest moves of a PuzzleScript level reach the editor after the full check."""

from tests.puzzlescript.games import game


async def test_the_editor_is_asked_to_fetch_the_hints_again(connect, tmp_path):
    editor = await connect(bare=True, offers={"workspace": {"inlayHint": {"refreshSupport": True}}})
    async with editor.expecting("workspace/inlayHint/refresh"):
        uri = editor.open(tmp_path / "game.puzzlescript", game())
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
    assert [hint["label"] for hint in await editor.ask("inlayHint", uri, range=whole)] == ["level 1, 2 moves"]
