"""Starts All Fives. `python bot.py --help` lists the subcommands."""

if __name__ == "__main__":
    from bot.cli import main

    raise SystemExit(main())
