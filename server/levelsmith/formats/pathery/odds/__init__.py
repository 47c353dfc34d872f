"""What can go wrong in a program, and how often."""
