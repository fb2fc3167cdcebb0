"""The same outages as a browser meets them are in tests/browser/test_outages.py."""

import pytest

from tests.faults.hall import Hall
from tests.faults.outages import each_outage

pytestmark = pytest.mark.django_db(transaction=True)


@each_outage
def test_an_outage_refuses_everyone_plainly_stores_nothing_and_passes_by_itself(tmp_path, outage):
    hall = Hall(tmp_path, 8)
    with hall.site.serving() as server:
        for student in hall.students:
            student.submit(server)
        for _ in range(2):
            with outage(server):
                for student in hall.students:
                    submitted = student.post(server, student.form | student.answers)
                    for reply in (submitted, student.save_draft(server, {"prior-c1": "1/2"})):
                        assert reply.status_code == 503 and reply.text.startswith("BayesLab cannot reach")
            hall.assert_whole()
            for student in hall.students:
                student.submit(server)
    hall.assert_whole()
