"""What a scan or a key does next. Nothing here knows Textual."""
