"""What people can ask of a fight. Each command finds what it names, checks who may, and calls the rules."""
