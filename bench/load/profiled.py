"""Runs the program named by its argument with repeatable deals, and profiles it between two signals."""

import cProfile
import os
import random
import runpy
import secrets
import signal
import sys
from pathlib import Path

PROFILE = "calls.prof"  # in the working folder, for `pstats`


def main(program: str) -> None:
    if not os.environ.get("ALLFIVES_STAND_IN"):
        raise SystemExit("This program's deals can be predicted, so it runs only against the stand-in.")
    profile, rng = cProfile.Profile(), random.Random(0)

    def finish(*_: object) -> None:
        profile.dump_stats(f"{PROFILE}.part")
        Path(f"{PROFILE}.part").replace(PROFILE)

    vars(secrets)["token_bytes"] = rng.randbytes
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, finish)
    sys.argv, sys.path[0] = [program], str(Path(program).parent)
    runpy.run_path(program, run_name="__main__")


if __name__ == "__main__":
    main(sys.argv[1])
