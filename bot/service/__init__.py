"""What each command does, as plain functions that run inside one transaction and return a `Reply`."""
