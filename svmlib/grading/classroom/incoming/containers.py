"""The files inside a folder or zip. Zips are read in memory and never unpacked."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from svmlib.grading.classroom.incoming import prose
from svmlib.grading.errors import UsageError
from svmlib.terminal import printable

# For one submission.
MAX_FILES = 200
MAX_TOTAL_BYTES = 60_000_000
MAX_ZIPS = 6
MAX_ZIP_BYTES = 200_000_000
MAX_INNER_ZIP_BYTES = 20_000_000
MAX_PROSE_BYTES = 500_000

CODE = re.compile(r".*\.(py|py\.txt|ipynb)", re.IGNORECASE)
WRITTEN = re.compile(r"written.*\.(md|txt)", re.IGNORECASE)
SETTINGS = re.compile(r".*\.(toml|ini|cfg)", re.IGNORECASE)
OTHER_ARCHIVE = re.compile(r".*\.(rar|7z|tar|gz|tgz|bz2|xz)", re.IGNORECASE)
LITTER = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
# Other methods cannot be told to stop after so many bytes.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)
ENCRYPTED, NAMED_IN_UTF8 = 0x1, 0x800
THE_REST = "and more"  # stands for the files beyond MAX_FILES


@dataclass(frozen=True)
class PackedFile:
    path: PurePosixPath
    size: int = 0
    read: Callable[[], bytes] | None = None  # None for a folder
    crc: int | None = None  # where a zip states it

    def digest(self) -> str:
        """The same in a zip as in a folder. Of a file that cannot be read, only the size shows."""
        if self.read and self.size <= MAX_ZIP_BYTES:
            with suppress(*FAULTS):
                return digest(self.read()) if self.crc is None else f"{self.size}:{self.crc}"
        return str(self.size)

    def below(self, levels: int) -> "PackedFile":
        return replace(self, path=PurePosixPath(*self.path.parts[levels:]))


@dataclass
class Contents:
    """One submission's code, notebooks and written answers, and what could not be read."""

    files: dict[PurePosixPath, bytes] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # of text boxes and other prose, by path
    unread: dict[str, str] = field(default_factory=dict)  # the digest of each other file
    problems: list[str] = field(default_factory=list)
    zips: int = 0  # across every level, so that nesting cannot multiply the limits

    def add(self, members: Iterable[PackedFile], inside: PurePosixPath | None = None) -> None:
        for member in sorted(members, key=lambda member: (len(member.path.parts), member.path)):
            path = inside / member.path if inside else member.path
            try:
                self._add(member, path, MAX_INNER_ZIP_BYTES if inside else MAX_ZIP_BYTES)
            except FAULTS as error:
                cause = getattr(error, "strerror", None) or error
                self.problems.append(printable(f"{path.name} cannot be read: {cause}."))
                self._list(str(path), member)
        self.problems = list(dict.fromkeys(self.problems))[:10]

    def _add(self, member: PackedFile, path: PurePosixPath, zip_limit: int) -> None:
        if member.read is None:
            return
        if ".." in path.parts:
            raise ValueError("it points outside its zip")
        if OTHER_ARCHIVE.fullmatch(path.name):
            raise ValueError("zip is the only kind of archive that is opened")
        if is_zip(path):
            self.zips += 1
            if self.zips > MAX_ZIPS or member.size > zip_limit:
                raise ValueError("the zips are too many or too large")
            with zipfile.ZipFile(io.BytesIO(member.read())) as archive:
                self.add(_in_zip(archive), path)
        elif CODE.fullmatch(path.name) or WRITTEN.fullmatch(path.name):
            size = member.size + sum(map(len, self.files.values()))
            if len(self.files) >= MAX_FILES or size > MAX_TOTAL_BYTES:
                megabytes = MAX_TOTAL_BYTES // 10**6
                raise ValueError(f"the limit is {MAX_FILES} files of code, {megabytes} MB in all")
            self.files[path] = member.read()
        elif not SETTINGS.fullmatch(path.name):
            self._add_other(str(path), member, member.read)

    def _add_other(self, path: str, member: PackedFile, read: Callable[[], bytes]) -> None:
        """It may hold a written answer, so it is read or at least named."""
        room = MAX_PROSE_BYTES - sum(map(len, self.texts.values()))
        if prose.FILE.fullmatch(path) and member.size <= room and len(self.texts) < MAX_FILES:
            with suppress(*FAULTS):
                self.texts[path] = prose.read(path, read())
                if prose.IMAGE not in self.texts[path]:
                    return
        self._list(path, member)

    def _list(self, path: str, member: PackedFile) -> None:
        if len(self.unread) < MAX_FILES:
            self.unread[path] = member.digest()
        else:
            self.unread[THE_REST] = digest(f"{self.unread.get(THE_REST)}{member.digest()}".encode())


def digest(content: bytes) -> str:
    """A zip states each file's size and CRC, so a scan is compared without being inflated."""
    return f"{len(content)}:{zlib.crc32(content)}"


def is_zip(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip"


def decoded(name: bytes) -> str:
    """Bytes that are not UTF-8 are spelt out, so that two such names stay different."""
    return printable(unicodedata.normalize("NFC", name.decode(errors="backslashreplace")))


@contextmanager
def opened(path: Path, ignoring: Iterable[Path] = ()) -> Iterator[list[PackedFile]]:
    """Everything in a folder or zip, at any depth."""
    if path.is_dir():
        yield list(_in_folder(path.resolve(), {other.resolve() for other in ignoring}))
        return
    try:
        archive = zipfile.ZipFile(path)
    except FAULTS as error:
        raise UsageError(f"{path} is neither a folder nor a readable zip: {error}.") from None
    with archive:
        yield list(_in_zip(archive))


def on_disk(path: Path, inside: Path) -> PackedFile:
    name = PurePosixPath(decoded(os.fsencode(path.relative_to(inside).as_posix())))
    if path.is_dir() and not path.is_symlink():
        return PackedFile(name)
    return PackedFile(name, path.lstat().st_size, partial(_read_file, path))


def _is_litter(name: str) -> bool:
    return name in LITTER or (name.startswith((".", "~$")) and name != "..")


def _in_folder(folder: Path, ignored: set[Path]) -> Iterator[PackedFile]:
    # The instructor may link a student's folder in. Links that a student made are not followed.
    for entry in folder.iterdir():
        if _is_litter(entry.name) or entry.resolve() in ignored:
            continue
        if not entry.is_dir():
            yield on_disk(entry, folder)
            continue
        yield PackedFile(on_disk(entry, folder).path)
        for directory, subfolders, names in os.walk(entry):
            subfolders[:] = [name for name in subfolders if not _is_litter(name)]
            paths = (Path(directory, name) for name in names if not _is_litter(name))
            yield from (on_disk(path, folder) for path in paths)


def _read_file(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise ValueError("it is a link or a special file")
    return path.read_bytes()


def _in_zip(archive: zipfile.ZipFile) -> Iterator[PackedFile]:
    for entry in archive.infolist():
        # macOS writes UTF-8 without saying so.
        stored = entry.orig_filename.encode("utf-8" if entry.flag_bits & NAMED_IN_UTF8 else "cp437")
        name = decoded(stored.replace(b"\\", b"/"))
        path = PurePosixPath(name.lstrip("/"))
        if path.parts and not any(map(_is_litter, path.parts)):
            read = None if name.endswith("/") else partial(_read_entry, archive, entry)
            yield PackedFile(path, entry.file_size, read, entry.CRC)


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & ENCRYPTED:
        raise ValueError("it is encrypted and needs a password")
    if entry.compress_type not in BOUNDED_METHODS:
        raise ValueError("it is compressed by a method other than the usual Deflate")
    with archive.open(entry) as file:
        return file.read(entry.file_size)
