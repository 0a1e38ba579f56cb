"""Starts the `pacnotes` command, with no more waiting than need be."""

import gc

from pacnotes.engine.run import process


def main() -> None:
    # A page's process imports its libraries while this one imports its own.
    process.prepare()
    # Looking for garbage is slow, while modules are imported and when Python ends.
    gc.set_threshold(50_000)
    from pacnotes.engine import command

    try:
        command.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
