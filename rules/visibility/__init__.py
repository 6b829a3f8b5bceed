"""What can be said of a fight, and what the players may see of that."""
