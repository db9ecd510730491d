"""Trains the policy of the `expert` level. On one machine, a seed always gives the same weights."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from bench.train.experience import DEALS
from bench.train.learning import train
from bot.ai.learned.policy import WEIGHTS

ROUNDS = 7_000


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.train", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {DEALS} deals each")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the bot's own weights")
    args = parser.parse_args(argv)
    train(args.seed, args.rounds).save(args.out)


if __name__ == "__main__":
    main()
