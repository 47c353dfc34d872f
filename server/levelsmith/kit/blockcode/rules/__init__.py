"""The checks of the language, the quick ones first. Each dialect adds its own after them."""

from levelsmith.kit.blockcode.rules import idle, shortages, unreadable

CHECKS = (
    *unreadable.PARSE_ERRORS,
    unreadable.unknown_tile,
    idle.no_effect,
    idle.ignored_block,
    idle.unused_selector,
    shortages.unknown_from_block,
    shortages.not_enough_blocks,
)
