"""The kiosk on screen. It draws what the station says and decides nothing."""
