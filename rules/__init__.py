"""The game of Obscured: no Discord, storage, clock or chance of its own. Start at `engine.apply`."""
