import pytest

from classifier.engine.refusal import Refusal
from classifier.engine.tally import Frequencies, Tally
from classifier.tables.frequencies import build_tally


def tally(*rows, classes="approve,reject,", sizes=",,"):
    return build_tally(
        "Decision", classes.split(","), sizes.split(","), [f"{row},".split(",") for row in rows]
    )


def test_a_lecturers_table():
    job = Frequencies("Job", ("true", "false"), ((4, 2), (1, 3)))
    family = Frequencies("Family", ("single", "couple", "children"), ((3, 1), (2, 2), (0, 2)))
    typed = tally("Job,true,4,2", "job,false,1,3", ",,,", "Family,single,3,1", ",couple,2,2", ",children,,2")
    assert typed == Tally("Decision", ("approve", "reject"), (5, 5), (job, family))


def test_class_sizes_allow_for_missing_cells():
    assert tally("A,x,4,2", "B,y,3,2", sizes="5,,").sizes == (5, 2)


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (["A,x,4,2", "B,y,3,2"], {}, "Under “approve”, A adds up to 4 but B to 3"),
        (["A,x,4,2"], {"sizes": "3,,"}, "only 3 rows"),
        (["A,x,4,-2"], {}, "Row 1, under “reject”, is “-2”"),
        (["A,x,4,2", ",X,1,1"], {}, "Row 2 gives A = X a second time"),
        ([",x,4,2"], {}, "Row 1 needs the name of its feature"),
        (["A,x,4,0"], {}, "“reject” has no rows"),
        (["A,x,4,2"], {"classes": "a,A,"}, "same name"),
        (["A,x,4,2"], {"classes": "a,,"}, "Name a class"),
        (["decision,x,4,2"], {}, "both the class and a feature"),
        ([], {}, "at least one feature"),
    ],
)
def test_refusals(rows, options, cause):
    with pytest.raises(Refusal, match=cause):
        tally(*rows, **options)
