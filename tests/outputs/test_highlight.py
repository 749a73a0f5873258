"""The quick Python lexer colours as Pygments' own does."""

import random
from pathlib import Path

from pygments.lexers.python import PythonLexer

from jopan.outputs.html.highlight import coloured
from jopan.outputs.html.python_lexer import QuickPythonLexer

TYPED = """def class import from as if in not None match case lazy _ __init__ x self len r f rb
1 .5 1e3 j 0x1f . , ( ) [ ] { } : = != @ # \\ 값 ² ' " ''' """
WORDS = [*TYPED.split(), '"""', " ", " ", "    ", "\t", "\n", "\n", "\n    "]


def test_real_scripts_and_random_text():
    rng = random.Random(0)
    scripts = rng.sample(sorted((Path(__file__).parents[2] / "figures").rglob("*.py")), 10)
    texts = ["".join(rng.choices(WORDS, k=20)) for _ in range(3000)]
    quick, own = (kind(stripnl=False, ensurenl=False) for kind in (QuickPythonLexer, PythonLexer))
    for code in [*(script.read_text("utf-8") for script in scripts), *texts]:
        assert coloured(code, quick) == coloured(code, own), code
