"""`make demo`, played in a real browser: `make test-demo`. It needs Chromium."""

import asyncio
import re
import sys

import pytest
from playwright.async_api import async_playwright, expect

from scripts.browser import use_installed_chromium
from tests.support import ROOT

expect.set_options(timeout=20_000)


@pytest.fixture
async def page():
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "scripts.demo", cwd=ROOT, stdout=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(60):
            said = await demo.stdout.readuntil(b"Ctrl-C")
        use_installed_chromium()
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch()).new_page()
            await page.goto(re.search(r"http://127\.0\.0\.1:\S+", said.decode())[0])
            yield page
    finally:
        demo.kill()
        await demo.wait()


async def test_a_game_is_won_by_form_and_menu(page):
    channel = page.locator("#channel-timeline")
    await channel.get_by_role("button", name="/number").click()
    await channel.get_by_role("button", name="Guess").click()
    await page.locator("#modal-root").get_by_role("textbox").fill("50")
    await page.locator("#modal-root").get_by_role("button", name="Submit").click()
    for attempt in range(1, 8):
        await expect(channel).to_contain_text(re.compile(f"{attempt} of 7 attempts|CONGRAT"))
        if "CONGRATULATIONS" in await channel.inner_text():
            return
        left = re.search(
            r"Still possible: (?:only )?(\d+)(?: to (\d+))?", await channel.inner_text()
        )
        low, high = int(left[1]), int(left[2] or left[1])
        await channel.get_by_role("combobox").first.click()
        await page.get_by_role("option", name=str((low + high) // 2), exact=True).click()
    pytest.fail(await channel.inner_text())


async def test_staff_start_an_event_and_its_deadline_fires(page):
    await page.locator("#viewer-picker").select_option(label="Staff")
    await page.wait_for_timeout(1000)
    await page.locator("#channel-composer-input").press_sequentially("/event start", delay=20)
    await page.keyboard.press("Enter")
    await page.get_by_role("option", name="minutes").click()
    await page.keyboard.type("1")
    await page.get_by_role("button", name="Send", exact=True).click()
    await expect(page.locator("#channel-timeline")).to_contain_text("Guess the Number Event")
    await expect(page.locator("#channel-timeline")).to_contain_text("Time is up", timeout=90_000)


async def test_two_members_play_a_party_to_its_podium(page):
    channel = page.locator("#channel-timeline")

    async def become(name):
        await page.locator("#viewer-picker").select_option(label=name)
        await page.wait_for_timeout(1500)

    await page.locator("#channel-composer-input").press_sequentially("/party", delay=20)
    await page.keyboard.press("Enter")
    await page.get_by_role("option", name="rounds").first.click()
    await page.keyboard.type("1")
    await page.get_by_role("button", name="Send", exact=True).click()
    await expect(channel).to_contain_text("Press Join")
    await become("Bob")
    await channel.get_by_role("button", name="Join").click()
    await expect(channel).to_contain_text("You are in")
    await become("Ann")
    await channel.get_by_role("button", name="Start").click()
    await channel.get_by_role("button", name="Guess").click()
    await page.locator("#modal-root").get_by_role("textbox").fill("50")
    await page.locator("#modal-root").get_by_role("button", name="Submit").click()
    await expect(channel).to_contain_text("Ann is the champion!", timeout=100_000)
