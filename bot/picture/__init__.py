"""Drawing a map with Pillow, which is loaded only once there is something to draw."""
