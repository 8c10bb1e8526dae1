"""The timeline, and the state that is folded from it."""
