"""Between Discord and the service: taking interactions in, and getting messages out."""
