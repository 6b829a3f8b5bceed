"""What a sheet, a creature and a fight hold. It is stored as it stands."""
