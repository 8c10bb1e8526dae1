"""The kiosk's two signals, and where they are played."""
