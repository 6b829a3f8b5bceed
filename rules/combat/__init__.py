"""The rest of a fight: who is in it, turns, attacks and movement."""
