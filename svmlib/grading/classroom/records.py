"""What a folder of marks remembers, so that marking again loses nobody and nothing."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, Self, cast

from svmlib.exercises.assignment import tidy
from svmlib.exercises.issued import canonical
from svmlib.exercises.verdict import PartMark, Status, Verdict
from svmlib.grading.classroom.incoming.download import HandIn
from svmlib.grading.errors import UsageError

FORMAT = 1
FOLDER = "records"
INDEX = "index.json"
WITHOUT_RECORDS = (
    "This folder had reports but no records. Those that differ are kept, with -earlier in their "
    "names. A mark that you changed in that gradebook counts only once it is in hand-marks.csv."
)


@dataclass
class Records:
    folder: Path
    options: dict[str, Any] = field(default_factory=dict)  # those of the last run
    attempts: list[HandIn] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by the digest of their task
    dated: dict[str, str] = field(default_factory=dict)  # the work, by its owner and listed time
    written: dict[str, str] = field(default_factory=dict)  # each report's digest, by its name
    gradebook: list[list[str]] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # in this run

    @classmethod
    def of(cls, folder: Path) -> Self:
        store = folder / FOLDER
        if not (store / INDEX).exists():
            return cls(folder)
        try:
            index = json.loads((store / INDEX).read_bytes())
            if index["format"] != FORMAT:
                raise ValueError("a newer svmlib wrote them")
            attempts = [
                HandIn(**entry | {"files": _load(entry["files"], store)})
                for entry in index["attempts"]
            ]
            verdicts = {digest: _verdict(**entry) for digest, entry in index["verdicts"].items()}
            rest = {name: index[name] for name in ("options", "dated", "written", "gradebook")}
            return cls(folder, attempts=attempts, verdicts=verdicts, **rest)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UsageError(
                f"The records in {store} cannot be read ({error}). Delete that folder and mark the "
                "whole class again; your hand marks stay."
            ) from None

    def receive(self, download: list[HandIn]) -> None:
        """A download takes the place of what it held before, for the students who are in it."""
        run = 1 + max((attempt.run for attempt in self.attempts), default=0)
        first_seen = {_identity(attempt): attempt.run for attempt in self.attempts}
        again = {(canonical(attempt.owner), attempt.download) for attempt in download}
        arrived = {_identity(attempt) for attempt in download}
        self.attempts = [
            attempt
            for attempt in self.attempts
            if (canonical(attempt.owner), attempt.download) not in again
            and _identity(attempt) not in arrived
        ] + [replace(a, run=first_seen.get(_identity(a), run)) for a in download]

    def time_of(self, attempt: HandIn, listed: str) -> str:
        """The time that the roster lists, unless it gave the same for work since replaced."""
        work = _digest("".join(_work(attempt)).encode())
        return listed if self.dated.setdefault(f"{attempt.owner} {listed}", work) == work else ""

    def save(self) -> None:
        store = self.folder / FOLDER
        store.mkdir(parents=True, exist_ok=True)
        index = {
            "format": FORMAT,
            "options": self.options,
            "attempts": [vars(a) | {"files": _store(a.files, store)} for a in self.attempts],
            "verdicts": {digest: _plain(verdict) for digest, verdict in self.verdicts.items()},
            "dated": self.dated,
            "written": self.written,
            "gradebook": self.gradebook,
        }
        replace_file(store / INDEX, json.dumps(index, default=str).encode())

    def is_edited(self, name: str) -> bool:
        path = self.folder / name
        return path.is_file() and _digest(path.read_bytes()) != self.written.get(name)

    def publish(self, reports: dict[str, bytes]) -> None:
        """Write these reports and remove our older ones. One that was edited is kept."""
        if not self.written and any(map(self.is_edited, reports)):
            self.set_aside.append(WITHOUT_RECORDS)
        known = set(self.written)
        try:
            for name in dict.fromkeys([*sorted(self.written.keys() - reports.keys()), *reports]):
                path = self.folder / name
                if self.is_edited(name) and path.read_bytes() != reports.get(name):
                    others = (path.with_stem(f"{path.stem}-earlier-{n}") for n in count(1))
                    kept = path.rename(next(other for other in others if not other.exists()))
                    if known:
                        why = "had been changed" if name in known else "was there already"
                        self.set_aside.append(f"{name} {why}, and is kept as {kept.name}.")
                if name in reports:
                    replace_file(path, reports[name])
                    self.written[name] = _digest(reports[name])
                else:
                    path.unlink(missing_ok=True)
                    del self.written[name]
        finally:
            self.save()


def replace_file(path: Path, content: bytes) -> None:
    """In one step, so that an interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(content)
    try:
        draft.replace(path)
    except PermissionError:
        draft.unlink()
        raise UsageError(
            f"{path} cannot be replaced. If it is open, close it and run again."
        ) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _work(attempt: HandIn) -> tuple[str, ...]:
    texts = (text.encode(errors="backslashreplace") for text in attempt.texts.values())
    digests = map(_digest, [*attempt.files.values(), *texts])
    return tuple(sorted([*digests, *attempt.unread.values()]))


def _identity(attempt: HandIn) -> tuple[object, ...]:
    return canonical(attempt.owner), attempt.origin, attempt.time, _work(attempt)


def _store(files: dict[PurePosixPath, bytes], store: Path) -> dict[str, str]:
    digests = {str(path): _digest(content) for path, content in files.items()}
    for digest, content in zip(digests.values(), files.values(), strict=True):
        if not (store / digest).exists():
            replace_file(store / digest, content)
    return digests


def _load(digests: dict[str, str], store: Path) -> dict[PurePosixPath, bytes]:
    return {PurePosixPath(path): (store / digest).read_bytes() for path, digest in digests.items()}


def _plain(verdict: Verdict) -> dict[str, Any]:
    parts = [[p.label, str(p.possible), p.status, p.message] for p in verdict.parts]
    return {
        "number": verdict.number,
        "title": verdict.title,
        "parts": parts,
        "output": verdict.output,
    }


def _verdict(number: str, title: str, parts: list[list[str]], output: str) -> Verdict:
    marks = tuple(
        PartMark(label, cast(int, tidy(Decimal(possible))), Status(status), message)
        for label, possible, status, message in parts
    )
    return Verdict(number, title, marks, output)
