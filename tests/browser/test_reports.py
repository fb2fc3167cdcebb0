from bayeslab.attempts.submitting import open_sheet, record
from bayeslab.jobs.worker import run_pending
from tests.attempts.builders import grade_of, right_answers
from tests.browser.checks import check, sign_in
from tests.courses.builders import make_assignment, make_item
from tests.reports.builders import add_student, least_like, link
from tests.review.builders import JOINT, NO, YES, make_short_item, submit

DOWNLOAD = b"Last Name,First Name,Username,Homework 1 [Total Pts: 20 Score] |1\nOne,Simulated,s1,\n"


def test_staff_read_and_export_the_grades(cast, page):
    course, assignment = cast.course, make_assignment(cast.course)
    short, varied = make_short_item(assignment), make_item(assignment, variation="generated")
    written = make_short_item(make_assignment(course, "Homework 2"), why="Why?")
    students = [add_student(course, n, login_id=f"s{n}", section="AB"[n % 2]) for n in range(12)]
    for student, answers in zip(
        students, ({}, JOINT, JOINT | {NO: ""}, {YES: "5/14"}, JOINT, {}), strict=False
    ):
        submit(short, student.user, answers)
    submit(written, students[0].user, why="Because.")
    copier, *others = (open_sheet(varied, student) for student in students)
    source = least_like(copier, others)
    for sheet in (source, copier):
        record(sheet, right_answers(source))
    sign_in(page, cast.owner)

    page.goto(link("gradebook", course))
    check(page)
    page.get_by_label("Name, email or ID").fill("03")
    page.get_by_text("1 student found").wait_for()
    page.goto(link("blackboard", course))
    page.locator("[type=file]").set_input_files(
        {"name": "gc.csv", "mimeType": "text/csv", "buffer": DOWNLOAD}
    )
    page.get_by_role("button", name="Match students and columns").click()
    check(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download for Blackboard").click()
    earned = grade_of(assignment, students[1].user).points
    assert download.value.path().read_text().splitlines()[1] == f"One,Simulated,s1,{earned}"
    page.goto(link("insight", course, assignment))
    check(page)
    page.get_by_role("link", name="Compare the sheets").click()
    page.get_by_role("button", name="Compare now").click()
    run_pending()
    page.get_by_role("link", name="See the result").click()
    page.get_by_role("columnheader", name=f"The key for {source.enrolment.user}").wait_for()
    check(page)
