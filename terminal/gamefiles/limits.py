"""Sizes far above any real game. Past them a file is refused before it costs time or memory."""

MEGABYTE = 1024 * 1024

CODES = 50_000
FILE_BYTES = 20 * MEGABYTE  # also limits a workbook's unpacked size
SETTINGS_BYTES = MEGABYTE  # game.toml and secret.key
COLUMNS = 200_000  # in one row of a CSV, not counting empty ones at its end
ROWS = 50_000  # non-empty rows in one table
CELLS = 2_000_000  # in one file, from A1 to each sheet's last filled row and column
CELL_LETTERS = 5_000
NAME_LETTERS = 200
CHAIN = 100  # effects that one can lead to, itself included
STANDING = 50  # effects with a `when`
TERMS = 100  # in one condition, and entries in one `changes`
NUMBER = 1_000_000
PROBLEMS = 10_000  # listed errors, and as many warnings
