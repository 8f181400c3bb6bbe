"""A pattern with a range of Chinese takes milliseconds to compile, and most runs never use it."""

import re
from typing import Any, cast


def compiled_when_used(pattern: str, flags: int = 0) -> re.Pattern[str]:
    class Deferred:
        def __getattr__(self, name: str) -> Any:
            setattr(self, name, found := getattr(re.compile(pattern, flags), name))
            return found

    return cast("re.Pattern[str]", Deferred())
