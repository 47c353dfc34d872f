"""Lists JMaPacman's checks, the quick ones first."""

from levelsmith.formats.pacman.rules import header, layout, links, unknown_tile, unreadable

CHECKS = (
    unreadable.too_large,
    unreadable.syntax_error,
    unreadable.missing_mapstart,
    unreadable.joined_options,
    unreadable.option_after_mapstart,
    unreadable.map_too_large,
    unreadable.not_portable,
    header.missing_option,
    header.invalid_value,
    header.unknown_option,
    header.option_case,
    header.duplicate_option,
    unknown_tile.unknown_tile,
    links.too_many_mapchanges,
    links.zone_without_mapchange,
    links.unused_mapchange,
    links.unknown_map,
    links.unreachable_map,
    layout.ragged_row,
    layout.missing_respawn,
    layout.unreachable_item,
    layout.open_border,
)

PROBLEMS = (layout.missing_respawn, layout.unreachable_item, layout.open_border, links.zone_without_mapchange)
"""These checks judge the level, not its text or its folder."""
