"""The preview: stitched levels, hand-made ones, and sheets of rooms."""

import json
from collections import Counter
from hashlib import sha256
from itertools import pairwise

import pytest

from levelsmith.formats.spelunky2.picture import picture
from levelsmith.play.route import RouteQuery
from levelsmith.tasks.levels import spellings
from tests.spelunky2.files import CODES, OPEN, ROUTE, WALL, area, document, level, rows
from tests.support import EXAMPLES, loaded, run

QUARRY = EXAMPLES / "spelunky2"


def lines(level):
    return ["".join(row) for row in spellings(level)]


def levels(text, number):
    return list(loaded(text, "spelunky2").document.generate_many(range(number)))


def tops(text, number=400):
    return Counter(lines(each)[0] for each in levels(text, number))


def test_seeds_keep_their_levels(snapshot):
    quarry = document(QUARRY / "dwellingarea.lvl")
    many = "".join("".join(lines(each)) for each in quarry.generate_many(range(100)))
    assert [*lines(quarry.generate(7)), sha256(many.encode()).hexdigest()] == snapshot


@pytest.mark.parametrize("name", ["dwellingarea", "foreman", "generic"])
def test_the_pictures(name, snapshot):
    assert run("generate", QUARRY / f"{name}.lvl", "--seed", 7).out == snapshot


def test_an_area_is_an_approximation_and_is_not_judged():
    record = json.loads(run("generate", QUARRY / "dwellingarea.lvl", "--output-format", "json").out)
    assert (record["width"], record["height"], record["playable"], record["problems"]) == (40, 32, None, [])
    assert record["details"]["approximation"]
    assert "does not support routes" in run("route", QUARRY / "dwellingarea.lvl").err


def test_each_room_comes_from_the_section_for_its_part():
    for each in levels(area("\\-size 3 5\n" + CODES), 60):
        route = [tuple(place) for place in each.details["route"]]
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(route)]
        assert (each.size, route[0][1], route[-1][1]) == ((30, 40), 0, 4)
        assert set(steps) <= {(1, 0), (-1, 0), (0, 1)}
        for room in each.details["rooms"]:
            x, y = room["at"][0] // 10, room["at"][1] // 8
            if (x, y) not in route:
                assert room["section"] == "side"
                continue
            at = route.index((x, y))
            assert room["section"].startswith({0: "entrance", len(steps): "exit"}.get(at, "path"))
            assert ("_drop" in room["section"]) == (steps[at : at + 1] == [(0, 1)])
            assert ("_notop" in room["section"]) == (at > 0 and steps[at - 1] == (0, 1))


def test_an_upward_route_climbs_from_the_entrance_to_the_exit(folder):
    folder({"hundun.lvl": area("\\-size 3 4\n" + CODES)})
    seen = set()
    for each in document("hundun.lvl").generate_many(range(60)):
        sections = {
            (room["at"][0] // 10, room["at"][1] // 8): room["section"] for room in each.details["rooms"]
        }
        route = [tuple(place) for place in each.details["route"]]
        assert (route[0][1], route[-1][1]) == (3, 0)
        assert sections[route[0]] == ("entrance_drop" if route[1][1] == 2 else "entrance")
        assert sections[route[-1]] == ("exit_notop" if route[-2][1] == 1 else "exit")
        for before, room, after in zip(route, route[1:], route[2:], strict=False):
            assert ("_drop" in sections[room], "_notop" in sections[room]) == (
                before[1] > room[1],
                after[1] < room[1],
            )
        seen.update(sections.values())
    assert seen == {*ROUTE, "side"}


def test_rooms_are_drawn_by_name_even_if_the_file_is_broken(folder):
    folder({"mine.lvl": level("side", rows() + "\n" + rows(WALL, height=7), "chunk_air", "11111\n" * 3)})
    assert list(document("mine.lvl").templates) == ["side 1", "side 2", "chunk_air 1"]
    one = run("generate", "mine.lvl", "--room", "side 2")
    assert (one.code, one.out.count("██"), "It is not 10x8." in one.out) == (0, 10 + 1, True)
    assert all(
        name in run("generate", "mine.lvl", "--room", "all").out for name in ("side 1", "side 2", "3 rooms")
    )


def test_flags_decide_what_is_picked_and_how_often():
    rooms = {"flip": "1000000000", "onlyflip": "1100000000", "ignore": WALL, "rare": "1010000000"}
    body = "\n".join(f"\\!{flag}\n{rows(row)}" for flag, row in rooms.items())
    counts = tops(level("setroom0_0", body), 2000)
    shares = {"1000000000": 0.95 / 3, "0000000001": 0.95 / 3, "0000000011": 0.95 / 3, "1010000000": 0.05}
    assert {row: number / 2000 for row, number in counts.items()} == pytest.approx(shares, abs=0.025)


@pytest.mark.parametrize(
    ("tile", "otherwise"), [("spikes%25", "0"), ("spikes%25%floor", "1"), ("chunk_air%25%floor", "1")]
)
def test_a_chance_tile_gives_way_to_its_other_outcome(tile, otherwise):
    counts = tops(level("setroom0_0", rows("^" + OPEN[1:]), codes=f"{CODES}\\?{tile} ^\n"))
    assert len(counts) == 2
    assert counts[otherwise + OPEN[1:]] / 400 == pytest.approx(0.75, abs=0.06)


def test_an_outcome_without_a_code_is_still_drawn():
    text = level("setroom0_0", rows("^" + OPEN[1:]), codes=f"{CODES}\\?spikes%0%icefloor ^\n")
    tile = next(levels(text, 1)[0].grid.rows())[0]
    assert (tile.spelling, tile.name) == ("^", "icefloor")


def test_a_chunk_is_mirrored_with_its_room_and_cut_at_its_edge():
    room = "\\!onlyflip\n" + rows("0600000000", height=7) + "0000000060\n"
    text = level("setroom0_0", room, "setroom0_1", rows(), "chunk_air", "11100\n10000\n00001\n")
    (made,) = levels(text, 1)
    drawn = ["0000001110", "0000000010", "0000100000", *[OPEN] * 4, "1100000000"]
    assert lines(made) == [row + OPEN for row in drawn]


def test_a_chunk_that_holds_itself_comes_to_an_end():
    (made,) = levels(level("setroom0_0", rows("6" + OPEN[1:]), "chunk_air", "66666\n" * 3), 1)
    assert made.metrics["chunks"] == 80


def test_every_tile_leads_back_to_its_text():
    quarry = document(QUARRY / "dwellingarea.lvl")
    for made in quarry.generate_many(range(20)):
        written = [quarry.sources[span.source].read(span) for span in made.origins]
        assert all(a == b or a in "2$Asc" for a, b in zip(written, "".join(lines(made)), strict=True))
        rooms = [each.span for each in made.ingredients]
        assert len(rooms) == len(set(rooms))
        assert all(any(r.source == s.source and r.holds(s.start) for r in rooms) for s in made.origins[::7])


def test_metrics_count_the_tiles():
    text = level("setroom0_0", rows("111^^t0000"), codes=CODES + "\\?spikes ^\n")
    counts = {"route_rooms": 0, "solid": 3, "hazards": 2, "treasure": 1, "chunks": 0, "distinct_rooms": 1}
    assert levels(text, 1)[0].metrics == counts


@pytest.mark.parametrize(("flag", "wanted"), [("", {OPEN, WALL}), ("\\!purge\n", {OPEN})])
def test_a_parent_s_rooms_are_used_unless_purged(folder, flag, wanted):
    folder({"generic.lvl": level("setroom0_0", rows(WALL)), "mine.lvl": level("setroom0_0", flag + rows())})
    assert {lines(each)[0] for each in document("mine.lvl").generate_many(range(30))} == wanted


def test_the_game_s_rooms_are_used_but_lead_nowhere(folder):
    game = {
        "game/generic.lvl": level("chunk_air", "11111\n" * 3),
        "levelsmith.toml": 'spelunky2.game-files = "game"',
    }
    folder({**game, "mine.lvl": level("setroom0_0", rows("6" + OPEN[1:]))})
    made = document("mine.lvl").generate(0)
    assert lines(made)[0] == "1111100000"
    assert made.origins[0] is None
    assert [each.label for each in made.ingredients] == ["setroom0_0 1"]


def test_a_setroom_fixes_its_place_in_an_area():
    text = area("\\-size 2 2\n" + CODES, **{"setroom1-0": rows(fill=WALL), "setroom5-5": rows()})
    for each in levels(text, 10):
        assert lines(each)[8][:10] == WALL
        assert "Left out: 1 setroom beyond the level's size." in picture(each).captions


def test_a_hand_made_level_without_a_size_is_as_large_as_its_rooms():
    file = loaded(level("setroom1_2", rows(WALL), "setroom1-2", rows()), "spelunky2").document
    assert not file.has_dice
    assert (file.generate(0).size, lines(file.generate(0))[8]) == ((30, 16), OPEN * 2 + WALL)


def test_missing_sections_are_named():
    (made,) = levels(level("entrance", rows("9600000000"), codes="\\-size 1 2\n" + CODES), 1)
    assert "No rooms were found for entrance_drop or exit_notop." in picture(made).captions


def test_a_split_room_is_joined_and_only_the_front_layer_is_kept():
    body = "\\!dual\n" + rows(height=3, fill=f"{OPEN} {WALL}") + "\n" + rows(height=5, fill=f"{OPEN} {WALL}")
    assert lines(levels(level("setroom0_0", body), 1)[0]) == [OPEN] * 8


@pytest.mark.parametrize(
    ("text", "wanted"),
    [(level("my_room", "11\n11\n\n19\n91\n"), ["11019", "11091"]), (CODES, ["019"]), ("", ["0"])],
)
def test_a_file_that_makes_no_level_shows_what_it_has(text, wanted):
    file = loaded(text, "spelunky2").document
    assert lines(file.generate(0)) == wanted
    assert file.picture(file.generate(0), RouteQuery()).captions
