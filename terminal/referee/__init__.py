"""The one path from a request to a ruling and its event, for the kiosk and the commands."""
