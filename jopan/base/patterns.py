"""Regular expressions that are compiled on first use.

The readers have hundreds, most of them for markup that a given book never has.
"""

import re
from typing import Any, cast


class LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, for a constant. Use its methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", LazyPattern(pattern, flags))
