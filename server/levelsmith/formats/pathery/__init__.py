"""This is Pathery: its tiles, map codes and score. Its generators are BlockCode, from `engine/blockcode`."""
