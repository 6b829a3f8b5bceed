"""What the host runs: the bot itself, and the checks before it."""
