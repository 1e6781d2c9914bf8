"""What is guessed: a file for each mode."""
