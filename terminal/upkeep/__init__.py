"""Looking after the machine: its check-up, USB sticks, sound, power, watchdog and crash log."""
