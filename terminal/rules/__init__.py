"""The game's rules: pure code that returns reasons, never sentences."""
