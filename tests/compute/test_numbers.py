"""Default formats never show a wrong value."""

import random

from jopan.model.nodes import NOWHERE, Row
from jopan.resolve.tables import computed_rows
from resolve.reading import shown

SCRIPT = """
    import numpy as np, pandas as pd
    def compute(rng):
        years = pd.DataFrame(
            {
                "계수": [1520.3, 0.42, -0.31],
                "학생": [20231234, 20231235, 20240001],
                "ID": [7, 123456, 8],
                "n": [7, 123456, 8],
                "p": [0.5, 0.031, 2.5e-12],
            },
            [2021, 2022, 2023],
        )
        return {
            "years": years, "sorted": pd.DataFrame({"x": [2, 1]}).sort_values("x"),
            "near": [0.99996, 0.1 * 3 * 10, 999.97], "wait": np.timedelta64(90 * 10**9, "ns"),
        }
"""


def test_computed_tables_and_values(read):
    tables = (
        "{{< table a.years >}}\n\n{{< table a.sorted >}}\n\n{{< table a.years digits=1,,,,2 >}}"
    )
    values = " ".join(
        f"{{{{< value a.{name} >}}}}" for name in ("near.0", "near.1", "near.2", "wait")
    )
    loaded = read(f"{tables}\n\n{values}", files={"figures/a.py": SCRIPT})
    assert loaded.texts(Row)[1:9] == [
        "2021|1,520.30|20231234|7|7|0.500",
        "2022|0.42|20231235|123456|123,456|0.031",
        r"2023|−0.31|20240001|8|8|$2.50\times10^{-12}$",
        *("x", "1", "2"),
        "|계수|학생|ID|n|p",
        "2021|1,520.3|20231234|7|7|0.50",
    ]
    assert loaded.texts() == ["1.000 3 1000 0 days 00:01:30"]


def test_the_amounts_of_one_table_are_grouped_alike():
    rows = [[75, 918, 2019, 7, 31802], [1838, 1392, 2020, 1234, 3739]]
    frame = {"columns": ["어휘", "연도", "때", "번호", "토큰"], "index": [0, 1], "rows": rows}
    cells = computed_rows(frame, NOWHERE, "", "a")[-1].cells
    assert [shown([cell]) for cell in cells] == ["1,838", "1392", "2020", "1234", "3,739"]


def test_every_entry_of_a_random_column_is_right_to_two_digits():
    rng = random.Random(12)
    for _ in range(300):
        spread = rng.choice([1, 4, 20])
        column = [rng.uniform(-1, 1) * 10 ** rng.randint(-spread, spread) for _ in range(5)]
        frame = {"columns": ["x"], "index": "abcde", "rows": [[v] for v in column]}
        for value, row in zip(column, computed_rows(frame, NOWHERE, "", "a.t")[1:], strict=True):
            text = shown([row]).replace(r"\times10^{", "e").replace("−", "-").replace(",", "")
            assert abs(float(text.strip("$}")) - value) <= 0.05 * abs(value), column


def test_entries_that_differ_are_not_all_shown_alike(read):
    columns = {"a": [1000.1, 1000.4], "b": [0.99951, 0.99996], "c": [1 / 3, 1 - 2 / 3]}
    script = f"import pandas as pd\ndef compute(rng): return {{'t': pd.DataFrame({columns})}}"
    rows = read("{{< table a.t >}}", files={"figures/a.py": script}).texts(Row)
    assert rows[1:] == ["1000.1|0.9995|0.333", "1000.4|1.0000|0.333"]
