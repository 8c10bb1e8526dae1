"""What happens to one character: sheets, conditions, effects, impacts, and their fold."""
