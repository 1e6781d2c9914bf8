"""`make crashes`: every script, with a crash at every point."""

import argparse
import sys
import time

from tests.crashes.runs import Trial
from tests.crashes.scripts import SCRIPTS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--script", choices=SCRIPTS, help="only this one")
    parser.add_argument("--seed", type=int, default=0)
    chosen, failed = parser.parse_args(), False
    for name in [chosen.script] if chosen.script else SCRIPTS:
        began, trial = time.monotonic(), Trial(SCRIPTS[name], chosen.seed)
        faults = list(trial.faults(trial.crashes()))
        counts = f"{len(trial.points)} crash points, {len(trial.crashes())} runs"
        summary = f"{name}: {counts}, {len(faults)} faults, {time.monotonic() - began:.0f} s"
        print(*faults, summary, sep="\n", flush=True)
        failed |= bool(faults)
    return failed


if __name__ == "__main__":
    sys.exit(main())
