"""The same bot on SimCord, an offline Discord."""
