"""One file for each thing that a player comes to do."""
