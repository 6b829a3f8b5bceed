"""Typed stats and attacks, read into a sheet."""
