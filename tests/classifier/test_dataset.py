import pytest

from classifier.engine.table import ColumnType, Table
from classifier.engine.tally import Frequencies, Tally
from classifier.models import Bank, Dataset, DatasetContent

ROWS = [(f"{at}.5", None if at % 7 == 0 else "晴\n", "pq"[at % 2]) for at in range(300)]
TABLE = Table.from_rows(["n", "sky", "class"], ROWS, {"n": ColumnType.NUMERIC})
TALLY = Tally("class", ("p", "q"), (3, 1), (Frequencies("sky", ("clear",), ((3, 1),)),))


@pytest.fixture
def bank(db):
    return Bank.objects.create()


def test_a_table_and_a_tally_come_back_as_stored(bank):
    Dataset.store(bank, "Rows", TABLE)
    Dataset.store(bank, "Counts", TALLY)
    rows, counts = Dataset.objects.order_by("pk")
    assert (rows.data.rows(), rows.data.column("n").type) == (ROWS, "numeric")
    assert (rows.row_count, rows.column_count, rows.counts_only) == (300, 3, False)
    assert (counts.data, counts.row_count, counts.target, counts.counts_only) == (TALLY, 4, "class", True)


def test_content_is_decoded_once_and_cannot_be_changed(bank, django_assert_num_queries):
    first = Dataset.store(bank, "Rows", TABLE).data
    dataset = Dataset.objects.get()
    with django_assert_num_queries(0):
        assert dataset.data is first
    with pytest.raises(ValueError, match="read-only"):
        first.columns[0].codes[0] = 1
    dataset.content_id = Dataset.store(bank, "Counts", TALLY).content_id
    with pytest.raises(ValueError, match="never changes"):
        dataset.save()


def test_copies_share_content_until_the_last_is_discarded(bank):
    first, second = (Dataset.store(bank, name, TABLE) for name in "ab")
    first.discard()
    assert DatasetContent.objects.count() == 1
    second.discard()
    assert DatasetContent.objects.count() == 0
