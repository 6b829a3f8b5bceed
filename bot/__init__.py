"""Deathmark on Discord: slash commands, messages and storage around the `rules` package."""
