"""All SQL, and the formats in which things are stored."""
