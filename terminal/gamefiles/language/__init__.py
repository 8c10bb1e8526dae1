"""Rules 56 and 59: the words of a condition, or of `changes`, and what they mean."""
