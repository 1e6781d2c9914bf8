"""Hunch. `python bot.py` and the installed `hunch` both start here."""

import asyncio
import gc
import io
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from secrets import randbelow

from cli.arguments import parse_arguments
from cli.copying import backup, copy_db
from cli.doctor import Doctor
from cli.errors import NEEDS_A_CHANGE, TRY_AGAIN, Fatal
from cli.first_run import first_run
from cli.logs import start_logging
from cli.settings import Settings, load_settings
from cli.terminal import play
from cogs.char import Char
from cogs.client import Hunch
from cogs.connection import Rejected, Unreachable, identify_token, stay_connected
from cogs.daily import Daily
from cogs.event import Events
from cogs.health import serve_health
from cogs.help import Help
from cogs.letters import Letters
from cogs.liar import Liar
from cogs.number import Number
from cogs.play import Play
from cogs.privacy import Privacy
from cogs.settings import ServerSetup
from cogs.starting import Hosting
from cogs.stats import Progress
from cogs.sweeper import Sweeper
from cogs.typed import Typed
from cogs.word import Word
from game import StorageError
from game.rules import Draw
from game.store import Store
from storage import open_store
from storage.schema import UnusableDatabase

MODES = (Char, Number, Letters, Word, Liar, Daily)
COGS = (*MODES, Play, Hosting, Events, Typed, Progress, Privacy, ServerSetup, Help, Sweeper)


def create_bot(
    settings: Settings, store: Store, clock: Callable[[], float] = time.time, draw: Draw = randbelow
) -> Hunch:
    return Hunch(
        COGS,
        store,
        clock,
        draw,
        letters_file=settings.letters_file,
        typed_guesses=settings.typed_guesses,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
    )


async def serve(settings: Settings) -> None:
    # The database comes first, so that a bad one costs none of the day's logins.
    store = open_store(settings.database_url)
    try:
        bot = create_bot(settings, store)
        async with serve_health(bot, settings.health_host, settings.health_port):
            await stay_connected(bot, settings.token)
    finally:
        await store.close()


def run_bot() -> None:
    settings = load_settings()
    if token := settings.token or first_run():
        settings = replace(settings, token=token)
        start_logging(settings)
        # A reply makes thousands of objects and next to no cycles, so collect less, and less often.
        gc.freeze()
        gc.set_threshold(10_000)
        asyncio.run(serve(settings))


def ask_discord(token: str) -> tuple[str, bool]:
    try:
        return asyncio.run(identify_token(token))
    except Rejected as error:
        raise Fatal(str(error)) from None
    except Unreachable as error:
        raise Fatal(f"{error}. Check this machine's network.", TRY_AGAIN) from None


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a pipe may carry any encoding
    chosen = parse_arguments(arguments)
    try:
        match chosen.command:
            case "play":
                play(chosen.mode, chosen.secrets)
            case "doctor":
                return Doctor(ask_discord).run()
            case "backup":
                backup(load_settings().database_url, chosen.file)
            case "copy-db":
                copy_db(load_settings().database_url, chosen.url)
            case _:
                run_bot()
    except (EOFError, KeyboardInterrupt):
        if chosen.command not in (None, "play"):
            return _fail(Fatal("Interrupted; nothing has been changed."), TRY_AGAIN)
        print()
    except Fatal as error:
        return _fail(error, error.code)
    except (Rejected, UnusableDatabase) as error:
        return _fail(error, NEEDS_A_CHANGE)
    except (Unreachable, StorageError, BrokenPipeError) as error:
        return _fail(error, TRY_AGAIN)
    return 0


def _fail(error: Exception, code: int) -> int:
    print(error, file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
