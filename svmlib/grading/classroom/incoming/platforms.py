"""How each learning platform names what it delivers, and what it takes back."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Platform:
    name: str
    # Matches the end of "download/entry". Its groups are the student's `key` or `login`, and any
    # of: their `name`; the `time`; `late`; the `file`'s own name, where the download is flat.
    entry: str
    time_format: str = ""
    comments: str = ""  # the entry that holds those of the whole class
    # The name in the feedback zip, from those groups and `prefix`, which is all before `file`.
    feedback: str = ""
    # Headings of its export, in lower case. One that has the `signature` is this platform's.
    signature: tuple[str, ...] = ()
    key_column: str = ""  # holds the `key` or `login`
    key_form: str = ".*"  # a pattern for the last word there; another is no student's
    id_columns: tuple[str, ...] = ()
    time_column: str = ""
    mark_column: str = ""  # a pattern, whose groups are any of the `title` and the `points`
    points_column: str = ""
    points_row: str = ""


PLAIN = Platform(
    name="",
    entry=r"/(?P<login>[^/]+?)(?: ?\((?P<copy>\d{1,3})\))?(?i:\.zip|\.py|\.py\.txt|\.ipynb)?",
    id_columns=(
        *("id", "student id", "sid", "student number", "id number"),
        *("username", "login", "email", "e-mail", "email address"),
    ),
)

PLATFORMS = (
    Platform(
        name="Moodle",
        entry=r"/(?P<name>[^/]*?)_(?P<key>\d+)_assignsubmission_[a-z]+(?:_|_(?P<file>[^/]+))?",
        feedback="{name}_{key}_assignsubmission_file_/feedback.html",
        signature=("identifier", "grade", "maximum grade"),
        key_column="identifier",
        key_form=r"\d+",
        id_columns=("id number", "username", "email address"),
        time_column="last modified (submission)",
        mark_column="grade",
        points_column="maximum grade",
    ),
    Platform(
        name="Blackboard",
        entry=r"/(?P<login>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>[^/]+))",
        time_format="%Y-%m-%d-%H-%M-%S",
        signature=("username", "last access"),
        key_column="username",
        id_columns=("username", "student id"),
        mark_column=r"(?P<title>.*?) ?\[total pts: (?:up to )?(?P<points>[\d.,]+)[^]]*\] ?\|\d+",
    ),
    Platform(
        name="Brightspace",
        entry=r"/(?P<key>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<time>[^/]*?\d{4}[^/]*?\d(?: [AP]M)?)"
        r"(?: - (?P<file>[^/]+))?",
        time_format="%b %d, %Y %I%M %p",
        comments="index.html",
        feedback="{prefix}/feedback.html",
        signature=("end-of-line indicator",),
        id_columns=("orgdefinedid", "username", "email"),
        mark_column=r"(?P<title>.*) points grade(?: <.*?maxpoints:(?P<points>[\d.,]+).*>)?",
    ),
    Platform(
        name="Canvas",
        entry=r"/(?P<name>[^/\sA-Z]*?)_(?P<late>LATE_)?(?P<key>\d+)_"
        r"(?:\d+_(?!attempt_\d{4}-)(?P<file>[^/]+)|(?:text|link)\.html)",
        feedback="{prefix}feedback.html",
        signature=("id", "sis login id", "section"),
        key_column="id",
        id_columns=("sis user id", "sis login id", "id"),
        mark_column=r"(?P<title>.*) \(\d+\)",
        points_row="points possible",
    ),
    Platform(
        name="GitHub Classroom",
        entry=r"^(?P<slug>.+)-submissions/(?P=slug)-(?P<login>[^/]+)",
        signature=("identifier", "github username"),
        key_column="github username",
        id_columns=("identifier", "github username"),
    ),
)
BY_NAME = {platform.name: platform for platform in (*PLATFORMS, PLAIN)}
