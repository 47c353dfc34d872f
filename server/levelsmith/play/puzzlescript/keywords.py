"""The words of the language, each with what a hover says of it."""

SECTIONS = {
    "objects": "Each thing of the game: its name, its colors and its sprite.",
    "legend": "Further names, and the characters that levels are written in.",
    "sounds": "The sounds of events and of objects.",
    "collisionlayers": "A line for each layer, from the bottom up. A cell holds one object of each at most.",
    "rules": "What happens in a turn. Each rule replaces its left side with its right for as long as it can.",
    "winconditions": "A level is won when all of these hold after a turn.",
    "levels": "The levels and messages, with blank lines between them.",
}
SETTINGS = {
    "title": "The game's name.",
    "author": "Who made the game.",
    "homepage": "The author's address on the web.",
    "background_color": "The color round the level, and behind messages.",
    "text_color": "The color of messages.",
    "color_palette": "The palette that gives each color's name its shade.",
    "key_repeat_interval": "The seconds between two moves while a key is held.",
    "realtime_interval": "The seconds between two ticks. Such a game gets no verdict.",
    "again_interval": "The seconds between two turns of `again`.",
    "flickscreen": "Shows the level in screens of this size, such as 10x8.",
    "zoomscreen": "Shows a window of this size round the player, such as 10x8.",
    "youtube": "The engine no longer plays this video.",
}
SWITCHES = {
    "run_rules_on_level_start": "Makes one turn without a move before the player sees a level.",
    "require_player_movement": "Cancels each move that leaves the player in the same cell.",
    "noaction": "The player has no action key.",
    "norepeat_action": "Holding the action key acts only once.",
    "noundo": "The player cannot take a move back.",
    "norestart": "The player cannot restart a level.",
    "throttle_movement": "Limits how fast the player moves in real time.",
    "scanline": "Draws only every other line of pixels.",
    "debug": "The engine's editor lists the expanded rules.",
    "verbose_logging": "The engine's editor lists each rule that fires.",
}
PREFIXES = {
    **{way: f"The rule reads only {way}." for way in ("up", "down", "left", "right")},
    "horizontal": "The rule reads left and right.",
    "vertical": "The rule reads up and down.",
    "orthogonal": "The rule reads in all four directions, as it does by default.",
    "late": "The rule applies after things have moved.",
    "rigid": "If something that the group moves is blocked, the turn is made again without the group.",
    "random": "One match of the group is picked by chance.",
}
LOOPS = {
    "startloop": "The rules from here to `endloop` are repeated until they change nothing.",
    "endloop": "The end of the rules that `startloop` repeats.",
}
QUALIFIERS = {
    ">": "Moving in the rule's direction.",
    "<": "Moving against the rule's direction.",
    "^": "Moving a quarter turn to the left of the rule's direction.",
    "v": "Moving a quarter turn to the right of the rule's direction.",
    **{way: f"Moving {way}." for way in ("up", "down", "left", "right")},
    "action": "Marked by the action key.",
    "horizontal": "Moving left or right.",
    "vertical": "Moving up or down.",
    "orthogonal": "Moving in any of the four directions.",
    "parallel": "Moving in the rule's direction, or against it.",
    "perpendicular": "Moving across the rule's direction.",
    "moving": "Moving in any direction, or marked by the action key.",
    "stationary": "Not moving.",
    "no": "The cell does not hold this.",
    "random": "One of these objects, picked by chance.",
    "randomdir": "Moving in a direction that is picked by chance.",
}
COMMANDS = {
    "again": "Another turn follows, without a move, if this one changed something.",
    "cancel": "Takes the whole turn back.",
    "checkpoint": "A restart returns to the end of this turn.",
    "restart": "Returns to the level's start, or to the last checkpoint.",
    "win": "Wins the level.",
    "message": "Shows the rest of the line.",
    **{f"sfx{number}": "Plays the sound of this name." for number in range(11)},
}
CONDITIONS = {
    "all": "Each cell with the first thing also holds the second.",
    "some": "At least one cell holds it.",
    "any": "At least one cell holds it.",
    "no": "No cell holds it.",
    "on": "In the same cell as.",
}
SOUNDS = {
    **dict.fromkeys(("move", "cantmove", "action", "create", "destroy"), "What the object does to sound."),
    **dict.fromkeys(
        (
            *("undo", "restart", "cancel", "titlescreen", "startgame", "endgame", "startlevel", "endlevel"),
            *("showmessage", "closemessage", *(f"sfx{number}" for number in range(11))),
        ),
        "An event that may have a sound.",
    ),
}
OF_FORKS = frozenset(
    """
    allow_undo_level animate_interval author_color case_sensitive
    continue_is_level_select custom_font debug_switch enable_pause export_options font_size global gosub goto
    keyhint_color level level_select level_select_lock level_select_solve_symbol level_select_unlocked_ahead
    level_select_unlocked_rollover level_title_style link local_radius log mappings message_text_align
    mouse_clicks mouse_drag mouse_left mouse_rdrag mouse_right mouse_rup mouse_up nokeyboard nosave once quit
    runtime_metadata_twiddling runtime_metadata_twiddling_debug section sitelock_hostname_whitelist
    sitelock_origin_whitelist skip_title_screen smoothscreen sprite_size status status_line subroutine tags
    text_controls text_message_continue title_color tween_easing tween_length tween_snap undo
    """.split()  # noqa: SIM905 - A list would take a line for each word.
)
"""The keywords that only forks of the engine know, such as PuzzleScript Plus and Pattern:Script."""
