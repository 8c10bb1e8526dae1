"""The home screen on a master's laptop: a menu of chores, beside what the chosen one says."""
