"""The system under the kiosk: its programs, power, watchdog and crash log."""
