"""Ways to give each student a naïve Bayes question of their own."""

from ....kind import Variation
from .aims import AIMS, flaws
from .drawing import drawn_rows
from .generating import generated_tables
from .queries import other_queries
from .source import ROWS

__all__ = ["AIMS", "ROWS", "VARIATIONS", "flaws"]

VARIATIONS = {
    "generated": Variation("A generated table, with your column and value names", generated_tables),
    "rows": Variation("Rows drawn from your dataset", drawn_rows),
    "query": Variation("The same data, with a different case to classify", other_queries),
    "sample": Variation("One short sample of your rows, the same for everyone", drawn_rows, shared=True),
}
