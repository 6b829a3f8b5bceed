"""The geometry of a 5 ft grid: squares, paths, sight and areas. It knows nothing of creatures."""
