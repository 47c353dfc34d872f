"""The limits that hold for every format; `docs/limits.md` lists them."""

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_CELLS = 1_000_000
MAX_DIGITS = 9
MAX_SEED = 999_999_999
MAX_FINDINGS_PER_RULE = 100
MAX_LEVELS = 100_000
MAX_WORLD_CELLS = 4_000_000
