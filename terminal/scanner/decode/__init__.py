"""From one frame to the codes in it."""
