"""Who may see what, disguised drugs, and proof of who is there."""
