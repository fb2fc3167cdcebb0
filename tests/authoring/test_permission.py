from bayeslab.authoring.models import PrintRun
from tests.authoring.builders import at, fill


def test_only_the_courses_instructors_may_enter(cast, owner, client_for):
    done = fill(cast.course)
    question, assignment = done.questions["outings"].pk, done.assignments["week-1"].pk
    owner.post(at(cast.course, "assignment_paper", assignment), {"count": 1})
    pages = [(name,) for name in ("bank", "new", "files", "export_course")]
    pages += [(n, question) for n in ("edit", "duplicate", "archive", "export_question", "question_paper")]
    pages += [("assignment_paper", assignment), ("export_assignment", assignment)]
    pages += [("papers", PrintRun.objects.get().pk)]
    for user, status in ((cast.student, 403), (cast.assistant, 403), (cast.outsider, 404)):
        client = client_for(user)
        assert {client.post(at(cast.course, *page)).status_code for page in pages} == {status}
    assert {client.post(at(cast.other_course, *page)).status_code for page in pages if page[1:]} == {404}
