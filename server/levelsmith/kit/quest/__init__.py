"""The world of a format that has a `world` table: its maps are one game with one proof."""
