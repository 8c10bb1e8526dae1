"""Boots, the timeline, pauses and runs."""
