"""Scans, keys and time in; views out."""
