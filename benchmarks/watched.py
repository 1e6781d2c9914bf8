"""Run a bot, and note each time that one callback holds its event loop for long.

usage: python watched.py SCRIPT
"""

import asyncio
import runpy
import sys
import time
from pathlib import Path

WORTH_NOTING = 0.01  # seconds


def timed(handle, run=asyncio.Handle._run, clock=time.perf_counter):
    start = clock()
    run(handle)
    if (seconds := clock() - start) > WORTH_NOTING:
        print(start, seconds, file=stalls, flush=True)


if __name__ == "__main__":
    asyncio.Handle._run = timed
    script, sys.argv = Path(sys.argv[1]), sys.argv[1:]
    sys.path[0] = str(script.parent)
    with Path("stalls").open("w") as stalls:
        runpy.run_path(str(script), run_name="__main__")
