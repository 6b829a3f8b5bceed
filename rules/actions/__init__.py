"""What a creature may do now: what a turn has left, and which abilities are ready."""
