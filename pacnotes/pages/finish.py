"""The command that finishes a site built by Zensical: `python -m pacnotes.pages.finish site`."""

from pathlib import Path

import click

from pacnotes.engine.site.zensical import finish


@click.command(help=finish.__doc__)
@click.argument("site", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(site: Path) -> None:
    finish(site)


if __name__ == "__main__":
    main()
