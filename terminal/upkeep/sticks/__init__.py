"""USB sticks: finding them, syncing with them, and loading a game from one."""
