"""Written answers reach the instructor from wherever a student puts them."""

import html
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmlib.exercises import stubs
from svmlib.grading.classroom import written
from tests.grading.answers import homework

TWO = "".join(f'[[written]]\ntitle = "{t}"\npoints = 1\nquestion = "?"\n' for t in ("Why", "How"))
RECEIPT = (
    "Name: Ann (s1)\r\n\r\nSubmission Field:\r\n{}\r\n\r\nComments:\r\n"
    "There are no student comments for this assignment.\r\n\r\nFiles:\r\nNone\r\n"
)
BOX = "<style>p {}</style><p>W1: w<sup>2</sup> &lt; 1</p><p><b>W2</b></p><p>Second.</p>"


def notebook(*cells):
    return nbformat.writes(new_notebook(cells=list(cells)))


def shown(page):
    return [*map(html.unescape, re.findall('passage">([^<]*)</p>', page))]


def answers(course):
    """The part of the page for each question."""
    course.grade()
    return course.page("written.html").split("<h2>")[1:]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("Ann_7_assignsubmission_onlinetext/onlinetext.html", BOX),
        ("Ann_7_assignsubmission_onlinetext_onlinetext.html", BOX),
        ("ann_7_text.html", BOX),
        ("ann_7_text.html", BOX.replace("W2", "W2&nbsp;")),
        ("ann_7_text.html", "<![x[ ]]>" + BOX),
        ("HW_s1_attempt_2026-10-01-10-00-00.txt", RECEIPT.format(BOX)),
        ("ann_7_9_answers.txt", "## W1 w^(2) < 1\r\n**W2.** Second."),
        ("ann_7_9_written.md", "##\xa0W1\xa0Why\nw^(2) < 1\n##\xa0W2\nSecond."),
        (
            "ann_7_9_work.ipynb",
            notebook(new_markdown_cell("## W1\nw^(2) < 1"), new_code_cell("# W2: Second.")),
        ),
    ],
)
def test_an_answer_stands_under_its_question(course, path, content):
    course.set(TWO)
    course.file(path, content)
    first, second = answers(course)
    assert ">w^(2) &lt; 1</p>" in first
    assert ">Second.</p>" in second
    assert "Second" not in first


def test_words_without_a_number_and_files_that_are_not_read_are_not_lost(course):
    blank = written.blank(course.set(TWO))
    folder = "Ann_7_assignsubmission_file"
    course.file(f"{folder}/written.md", "Above.\n" + blank + "Under the second.")
    course.file(f"{folder}/work.ipynb", notebook(new_markdown_cell("In a cell.")))
    course.zip(f"{folder}/more.zip", {"scan.pdf": "", "broken.ipynb": "{"})
    course.file("Ann_7_assignsubmission_onlinetext/onlinetext.html", "<p>In the box.<img></p>")
    for page in answers(course):
        for words in ("Above.", "Under the second.", "In a cell.", "In the box.[image", "scan.pdf"):
            assert words in page
        assert ("broken.ipynb" in page, "No text" in page) == (True, False)


def test_no_word_goes_with_a_title_or_with_the_number_of_no_question(course):
    course.set(TWO)
    course.file("ann_7_9_written.md", "## W1 Why\nOne.\n## W3\nThree.\n## W2 However, two.")
    first, second = answers(course)
    assert (">One." in first, "Three." in first, ">However, two." in second) == (True, True, True)


def test_an_untouched_file_is_no_answer_and_hides_no_earlier_one(course):
    blank = written.blank(course.set(TWO))
    course.file("HW_a_attempt_2026-10-01-10-00-00_written.md", blank + "Kept.")
    for login in "ab":
        course.file(f"HW_{login}_attempt_2026-10-02-10-00-00_written.md", blank)
    _, second = answers(course)
    assert (">Kept.</p>" in second, second.count("No text was found")) == (True, 1)


def test_an_answer_that_a_later_file_leaves_out_is_kept(course):
    course.set(TWO)
    course.file("HW_a_attempt_2026-10-01-10-00-00_written.md", "## W1\nKept.\n## W2\nOld.")
    course.file("HW_a_attempt_2026-10-02-10-00-00_written.md", "## W1\n## W2\nNew.")
    first, second = answers(course)
    assert (">Kept.</p>" in first, ">New.</p>" in second) == (True, True)
    assert "Old." not in first + second


def test_a_late_answer_in_a_text_box_is_late_and_a_remark_is_not(course):
    course.set("due = 2026-10-01\nlate_penalty = 10\n" + TWO)
    for login, words in {"a": "W1: An answer.", "b": "A remark."}.items():
        for day in (1, 2):
            course.file(f"HW_{login}_attempt_2026-10-0{day}-10-00-00_ch01.py", homework(login))
        course.file(f"HW_{login}_attempt_2026-10-02-10-00-00.txt", RECEIPT.format(words))
    first, _ = answers(course)
    assert ("An answer." in first, "A remark." in first) == (True, True)
    for login in "ab":
        course.write_in("hand-marks.csv", login, {"W1 Why": "0", "W2 How": "0"})
    assert course.grade() == {"a": 4.5, "b": 5}


@pytest.mark.parametrize(
    "words",
    [
        "# W1: It's a <b>\n# and more.\n\n# W2\n# Second.",
        "#W1 It's a <b>\n#and more.\nx = '# no'\ny = 1  ## W2) Second.",
        'def f():\n    r"""W1. It\'s a <b>\n    and more.\n    """\n"W2: Second."',
        'W1 = """It\'s a <b>\nand more."""\nw2_answer = "Second."',
        'it\'s no (Python\n# W1\n"""\nIt\'s a <b>\nand more.\n"""\n# W2\n"Second."',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_answer_in_a_python_file_stands_under_its_question(course, words, encoding):
    issued = stubs.answer_file(1, "ann", course.set(TWO).by_chapter[1])
    code = f"{issued}\n{words}\nz = 1\n# A remark.\n".replace("\n", "\r\n")
    course.file("ann/ch01.py", code.encode(encoding))
    first, second = map(shown, answers(course))
    assert first == ["It's a <b>\nand more.", "A remark."]
    assert second == ["Second.", "A remark."]


@pytest.mark.parametrize(
    "code",
    [
        'W1 = (\n    "It\'s wide, and so it is "\n    "not unique."\n)',
        'W1 = "It\'s wide, and so it is " \\\n"not unique."',
        'W1: str = "It\'s wide, " + "and so it is " + "not unique."',
        "W1 = 'It's wide, and so it is not unique.'",
        'answer = (\n    "It\'s "\n    f"wide, and so it is "\n    "not unique."\n)',
    ],
)
def test_a_string_in_pieces_is_shown_whole(course, code):
    course.set(TWO)
    course.file("ann/words.py", f'x = "no"\n{code}\n"W2: Second."')
    first, second = map(shown, answers(course))
    assert first[0].startswith("It's wide, and so it is not unique.")
    assert second[0] == "Second."


def test_a_sentence_needs_no_spaces(course):
    course.set(TWO)
    course.file("ann/words.py", 'x = "α*β"\nanswer = "间隔只取决于支持向量"'.encode())
    assert shown(answers(course)[0]) == ["间隔只取决于支持向量"]


def test_comments_without_a_number_are_shown_and_those_that_were_issued_are_not(course):
    course.set(TWO)
    for chapter in (1, 2):
        course.file(f"ann/ch0{chapter}.py", stubs.answer_file(chapter, "ann"))
    course.file("bo/ch01.py", stubs.answer_file(1, "bo").replace("def ", "# Mine.\ndef ", 1))
    course.file("cy/work.ipynb", notebook(new_code_cell("x = 'no'  # In a cell.")))
    course.file("di/words.py", "answer = 'It is in a string.'")
    assert shown(answers(course)[0]) == ["Mine.", "In a cell.", "It is in a string."]


def test_a_changed_answer_in_a_comment_outdates_its_mark(course):
    course.set(TWO)
    for words in ("One.", "Two."):
        course.file("ann/ch01.py", f"{homework('ann')}# W1: {words}\n# W2: Same.")
        course.grade()
        course.write_in("hand-marks.csv", "ann", {"W1 Why": "1", "W2 How": "1"})
    assert "entries under W1, which" in course.notes["ann"]


def index(*students):
    """Brightspace's page, from each name with its comments and their times."""
    rows = ""
    for name, *files in students:
        rows += f"<tr bgcolor=gray><td colspan=2><font color=white><b>{name}</b></td></tr>"
        for comment, time in files:
            rows += f"<tr><td valign=top>ch01.py<p style='margin:0'><b>Comments:</b><br>{comment}"
            rows += f"</td><td valign=top><b>Submitted:</b><br>Oct 1, 2026 {time}</td></tr>"
    return f"<html><table><tr><td><table>\r\n{rows}</table></td></tr></table></html>"


def test_brightspaces_comments_go_to_their_senders(course):
    course.set(TWO)
    for entry in ("1-5 - Zoë Lee", "2-5 - Bo Li"):
        course.file(f"{entry} - Oct 1, 2026 105 PM/ch01.py", homework())
    course.file("3-5 - Bo Li - Oct 1, 2026 1005 PM - ch01.py", homework())
    table = "<table><tr><td>Li, Bo</td></tr></table>"
    page = index(
        ("Lee, Zo&#235;", *[(BOX + table, "1:05 PM")] * 2),
        ("Li, Bo", ("", "1:05 PM")),
        ("Li, Bo", ("W1: The later Bo.", "10:05 PM")),
    )
    course.file("index.html", page)
    course.work += ["--numbers", "book"]
    first, second = answers(course)
    assert [*map(shown, first.split("<h3>")[1:])] == [["w^(2) < 1"], [], ["The later Bo."]]
    assert shown(second)[0] == "Second.\n\n Li, Bo"
    assert "index.html" not in course.page("written.html")


@pytest.mark.parametrize(
    "page",
    [
        "<p>Another layout. Mine.</p>",
        index(("Lee, Annie", ("Mine.", "1:05 PM"))),
        index(("Li, Bo", ("Mine.", "1:05 PM"))),
        index(("Lee, Ann", ("<table>", "1:05 PM")), ("Li, Bo", ("Mine.", "1:05 PM"))),
    ],
    ids=["unknown layout", "another name", "namesakes", "open table"],
)
def test_the_marker_is_told_of_comments_that_reach_nobody(course, capsys, page):
    course.set(TWO)
    for entry in ("1-5 - Ann Lee", "2-5 - Bo Li", "3-5 - Bo Li"):
        course.file(f"{entry} - Oct 1, 2026 105 PM/scan.pdf", "")
    course.file("index.html", page)
    assert shown(answers(course)[0]) == []
    assert "Open index.html in in" in course.page("written.html")
    assert "Open index.html in in" in capsys.readouterr().out
