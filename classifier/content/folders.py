"""A content folder, on disk or zipped, as its files' bytes by path."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from classifier.engine.refusal import Refusal
from classifier.tables.limits import MEGABYTE

from .documents import Document

type Files = Mapping[str, bytes]

MAX_FILES = 2_000
MAX_BYTES = 100 * MEGABYTE
PARTS = ("datasets", "questions", "assignments", "lessons")
_MEMBER = re.compile(rf"(?P<root>(?:[^/]+/)*?)(?P<path>(?:{'|'.join(PARTS)})/[^/.][^/]*)")


def read(path: Path) -> Files:
    """A folder, a zip of one, or one question's file."""
    try:
        if not path.is_dir():
            _check_size([path.stat().st_size])
            return unpack(path.name, path.read_bytes())
        members = [each for part in PARTS for each in sorted(path.glob(f"{part}/[!.]*")) if each.is_file()]
        _check_size([each.stat().st_size for each in members])
        return {_path(each.relative_to(path)): each.read_bytes() for each in members}
    except OSError as error:
        raise Refusal(f"{error.filename} cannot be read: {error.strerror}.") from None


def unpack(name: str, content: bytes) -> Files:
    """A zipped folder, which may lie inside other folders, or one question's file."""
    if name.lower().endswith(".toml"):
        return {f"questions/{name[:-5]}.toml": content}
    try:
        with zipfile.ZipFile(io.BytesIO(content), metadata_encoding="utf-8") as archive:
            found = ((_MEMBER.fullmatch(_path(i.filename)), i) for i in archive.infolist())
            members = [(match, info) for match, info in found if match]
            if len({match["root"] for match, _ in members}) > 1:
                raise Refusal(f"{name} holds more than one content folder. Zip one at a time.")
            _check_size([info.file_size for _, info in members])
            return {match["path"]: _unzipped(archive, info) for match, info in members}
    except zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, UnicodeError:
        raise Refusal(
            f"{name} cannot be opened. Give a zip of a content folder, with no password, or a .toml file."
        ) from None


def _path(name: str | Path) -> str:
    """As a file refers to it. Windows turns the slashes round, and macOS takes accents apart."""
    return unicodedata.normalize("NFC", str(name).replace("\\", "/"))


def _unzipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    # Only these methods unpack a little at a time, so that a member cannot outgrow its stated size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(f"{info.filename} is compressed in an unusual way. Zip it with the usual settings.")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _check_size(sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise Refusal(
            f"The content is past the limit of {MAX_FILES:,} files or {MAX_BYTES // MEGABYTE} MB unpacked. "
            "Import it in parts."
        )


def documents(files: Files, part: str) -> dict[str, Document]:
    """The TOML files of one of the `PARTS`, by name without the extension, in order."""
    pattern = re.compile(rf"{part}/(.+)\.toml")
    return {m[1]: Document.parse(m[0], files[m[0]]) for m in map(pattern.fullmatch, sorted(files)) if m}


def zipped(files: Files) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(files):
            archive.writestr(path, files[path])
    return out.getvalue()


def write(files: Files, folder: Path) -> Iterable[Path]:
    """Write the files, and return the folder's other content files, which an import would also read."""
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    found = (each for part in PARTS for each in sorted(folder.glob(f"{part}/*.toml")))
    return [each for each in found if _path(each.relative_to(folder)) not in files]
