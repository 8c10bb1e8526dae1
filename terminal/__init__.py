"""An offline field terminal for live-action role-playing games."""
