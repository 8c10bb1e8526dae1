"""Names for numpy's arrays. Modules that must load without numpy import them for typing only."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Frame: TypeAlias = NDArray[Any]
"""Grey, one byte a pixel."""
