"""Line-ups, rounds, battles, shots and the winner's choices."""
