"""From frame to frame: what changed, and which cards came or went."""
