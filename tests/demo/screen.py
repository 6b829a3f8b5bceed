"""The demo's page, driven as a person would."""

import re
import shutil
from contextlib import AsyncExitStack, asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot.demo import browser
from tests.commands.game import Script

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PHONE = {"width": 390, "height": 844}


class Screen:
    def __init__(self, page, stage, dice):
        self.page, self.stage, self.dice = page, stage, dice
        self.messages = page.get_by_role("log").get_by_role("article")

    async def settle(self):
        """The page drops a click while it is busy with an action, its own resizing included."""
        await self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !simcordPreview.awaitingRevision"
        )

    async def _act(self, action, faces):
        await self.settle()
        self.dice.faces = list(faces)
        async with self.page.expect_response(lambda response: "/action" in response.url):
            await action
        await self.settle()

    async def be(self, who):
        await self._act(self.page.get_by_label("Viewing as", exact=True).select_option(label=who), ())

    async def press(self, label, *faces):
        await self._act(
            self.page.get_by_role("log").get_by_role("button", name=re.compile(f"^{label}")).last.click(),
            faces,
        )

    async def pick(self, label, *faces):
        await self.page.get_by_role("log").get_by_role("combobox").last.click()
        await self._act(self.page.get_by_role("option", name=label).click(), faces)

    async def type(self, command, *faces, **options):
        """A slash command with its required options."""
        await self.page.get_by_role("textbox", name="Message").fill(f"/{command}")
        await self.page.get_by_role("option", name=f"/{command}").first.click()
        for name, value in options.items():
            await self.page.get_by_label(f"{name}, required").fill(value)
        await self._act(self.page.get_by_role("button", name="Send").click(), faces)

    async def submit(self, answers, *faces):
        """Fills the open form by its labels."""
        form = self.page.get_by_role("dialog")
        for label, answer in answers.items():
            await form.get_by_role("textbox", name=label).fill(answer)
        await self._act(form.get_by_role("button", name="Submit").click(), faces)

    async def shows(self, words):
        await expect(self.messages.last).to_contain_text(words, timeout=20_000)

    async def shows_the_map(self, words):
        """In the alt text of the newest picture."""
        picture = self.page.get_by_role("log").get_by_role("img", name="A map of").last
        await expect(picture).to_have_attribute("alt", re.compile(re.escape(words)), timeout=20_000)
        return picture

    async def capture(self, path, message=None):
        for picture in (await self.page.get_by_role("img", name="A map of").all())[-1:]:
            await expect(picture).to_have_js_property("naturalWidth", 600, timeout=20_000)
        await (message or self.messages.last).evaluate("message => message.scrollIntoView({block: 'end'})")
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        await (message or self.page.get_by_role("region", name="Conversation")).screenshot(path=path)


@asynccontextmanager
async def open_demo(*, in_the_cellar=False):
    dice = Script()
    async with browser.staged(dice) as stage, AsyncExitStack() as stack:
        if in_the_cellar:
            stage.change_channel()
        preview = await stack.enter_async_context(browser.page(stage))
        playwright = await stack.enter_async_context(async_playwright())
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await chromium.new_page(viewport=PHONE, device_scale_factor=1.5)
        await page.goto(preview.url)
        screen = Screen(page, stage, dice)
        await screen.settle()
        yield screen
        await chromium.close()
