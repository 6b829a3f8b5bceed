import pytest


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests that take minutes")
    parser.addoption("--update-docs", action="store_true", help="redo the generated pages and screenshots")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        for item in items:
            if item.get_closest_marker("long"):
                item.add_marker(pytest.mark.skip(reason="needs --long"))


@pytest.fixture(autouse=True)
def prompt_notes(monkeypatch):
    """SimCord would sit out this wait after every action. A bot in a process of its own keeps it."""
    monkeypatch.setattr("bot.storage.database.NOTES_WAIT", 0)
