"""The files that people download and bring back."""
