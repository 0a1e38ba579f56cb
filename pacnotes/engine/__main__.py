"""Starts the `pacnotes` command, with no more waiting than need be."""

import gc

from pacnotes.engine.run import process


def main() -> None:
    # A page's process imports its libraries while this one imports its own.
    process.prepare()
    # What is imported stays, so a search for garbage would only take time.
    gc.set_threshold(50_000)
    from pacnotes.engine import command

    command.main()


if __name__ == "__main__":
    main()
