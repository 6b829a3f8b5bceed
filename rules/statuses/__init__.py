"""The book's page on statuses: the table, and how a status lands and ends."""
