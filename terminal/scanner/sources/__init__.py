"""Where frames come from: cameras, recordings and picture files."""
