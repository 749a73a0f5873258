"""How authors' code starts. Readers get this module: see standalone.py."""

import os
import random
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from jopan.compute.style import set_width

SEED = 0  # The same for every script, so that renaming one changes nothing.
LAB_COLUMNS = 76
LAB_TABLE_COLUMNS = 20  # pandas elides the rest of a printed DataFrame.


def start(root: Path, file: str, width: float) -> None:
    """Prepare a styled process for a script or a chapter's labs, with figures `width` mm wide."""
    folder = (root / file).parent
    os.chdir(folder)
    sys.path[:0] = own = [str(path) for path in (root / "figures", folder, root)]
    for path in own:  # Python keeps a listing of each folder that it has imported from.
        sys.path_importer_cache.pop(path, None)
    set_width(width)
    random.seed(SEED)
    np.random.seed(SEED)
    np.set_printoptions(linewidth=LAB_COLUMNS)
    pd.set_option("display.width", LAB_COLUMNS, "display.max_columns", LAB_TABLE_COLUMNS)
