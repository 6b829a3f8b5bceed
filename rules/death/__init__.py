"""The book's page on death: damage, being Downed, death rolls, stabilizing and the Final Stand."""
