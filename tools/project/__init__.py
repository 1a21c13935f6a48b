"""What a user's project is made of, and how to run it without touching it."""
