"""A fake Discord on 127.0.0.1 for a real bot process. Start at `server.FakeDiscord`.

Keep this file free of imports: the bot's process loads it, and that process's memory is measured.
"""
