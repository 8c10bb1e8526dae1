"""Setting a camera up: the test card's gauges, and clips."""
