"""The package that is running, packed as a wheel. It needs no source tree and no network."""

import hashlib
import re
from base64 import urlsafe_b64encode
from functools import lru_cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pacnotes.engine.run.inputs import PACKAGE, stamp

_INSTALLED = distribution("pacnotes")
VERSION = _INSTALLED.version
# Anything else in the folder, such as an editor's backup, is not to be published.
_SUFFIXES = {".py", ".typed", ".csv", ".js", ".css", ".html", ".woff2", ".ttf", ".txt", ".typ"}
_WHEEL = "Wheel-Version: 1.0\nGenerator: pacnotes\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def file_name(version: str) -> str:
    return f"pacnotes-{version}-py3-none-any.whl"


def content(version: str) -> bytes:
    """The present code, labelled with the version: installers want it to match the file's name."""
    paths = filter(_is_packed, sorted(PACKAGE.rglob("*")))
    code, record = _packed(tuple((path, stamp(path)) for path in paths))
    info = f"pacnotes-{version}.dist-info"
    # Below its fields stands the README, which is for those who may read the repository.
    metadata = (_INSTALLED.read_text("METADATA") or "").partition("\n\n")[0] + "\n"
    texts = {
        "METADATA": re.sub(r"(?m)^Version: .*", f"Version: {version}", metadata, count=1),
        **{it: _INSTALLED.read_text(it) or "" for it in ("entry_points.txt", "licenses/LICENSE")},
        "WHEEL": _WHEEL,
    }
    archive = BytesIO(code)
    with ZipFile(archive, "a") as wheel:
        for name, text in texts.items():
            record += _add(wheel, f"{info}/{name}", text.encode())
        _add(wheel, f"{info}/RECORD", f"{record}{info}/RECORD,,\n".encode())
    return archive.getvalue()


def _is_packed(path: Path) -> bool:
    """A hidden folder, such as `.ipynb_checkpoints`, holds earlier versions."""
    parts = path.parts[len(PACKAGE.parts) :]
    return path.suffix in _SUFFIXES and not any(part.startswith(".") for part in parts)


# It serves every version, and under `mkdocs serve` it is nearly always as it was.
@lru_cache(maxsize=1)
def _packed(files: tuple[tuple[Path, object], ...]) -> tuple[bytes, str]:
    """The archive of the code alone, and its lines of the RECORD."""
    archive, record = BytesIO(), ""
    with ZipFile(archive, "w") as wheel:
        for path, _ in files:
            record += _add(wheel, path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes())
    return archive.getvalue(), record


def _add(wheel: ZipFile, name: str, data: bytes) -> str:
    """Returns its line of the RECORD."""
    # A ZipInfo has a fixed date, so the same files give the same bytes.
    member = ZipInfo(name)
    member.external_attr = 0o100644 << 16
    wheel.writestr(member, data, ZIP_DEFLATED, compresslevel=3)
    digest = urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(data)}\n"
