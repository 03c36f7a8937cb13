"""Where the command starts. It imports next to nothing, so that Ctrl-C is caught from the first."""

import sys


def main() -> None:
    try:
        from kickdoor.cli.main import main as run

        run()
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps an interrupt that comes while a class is being made.
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise
        sys.exit("\nAborted!")


if __name__ == "__main__":
    main()
