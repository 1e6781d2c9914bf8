import asyncio

from tests.loopback import payloads


async def test_a_crowd_in_an_event_is_answered_and_has_one_winner(discord, launch):
    await launch()
    await discord.slash("event start", user=0, admin=True, high=50, prize="A poster")
    guesses = (discord.slash("guess", user=n, value=str(n % 50 + 1)) for n in range(1, 201))
    replies = await asyncio.gather(*guesses)
    (won,) = (reply for reply in replies if not reply.private)
    assert won.body["allowed_mentions"]["users"] == [int(won.event["member"]["user"]["id"])]


async def test_a_flood_of_typed_guesses_gets_few_messages(discord, launch):
    await launch(TYPED_GUESSES="true")
    await discord.slash("settings typed", admin=True, enabled=True)
    await discord.submit(await discord.slash("number", host=True, attempts=100), "60")
    for n in range(2, 61):
        await discord.dispatch("MESSAGE_CREATE", payloads.typed(str(n), payloads.user(n), 1, 1))
    await discord.until(lambda: "CONGRATULATIONS" in str(discord.posts))
    assert len(discord.posts) <= 3
    assert "in 59 attempts" in str(discord.posts[-1])
