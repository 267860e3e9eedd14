"""When and how do places on a grid connect?

On a real map, in its own units: `open` a raster, or make a `Map` of a DataArray, and call its methods.
`info` tells what a file holds. `label_file`, `sieve_file`, `flood_file` and `drain_file` take a raster that may not fit
in memory.

On a plain array:

- `label`: the regions of equal, similar or selected values.
- `sieve`: the same array without its specks.
- `settle`: neighbours pool their values until nothing moves.
- `spread`: sources grow and merge until they are one.
- `network`: every link between sources, and how well they are connected. `importance` ranks the parts of any graph.
- `current`: all the ways between sources, or across a whole map, and their pinch points.
- `route`: the fastest or least-cost way, travel times, and the area within reach.
- `band`: the narrowest range of heights that connects given sites.
- `flood`: filled depressions, or the level at which water reaches each cell.
- `peaks`: every summit, with its prominence and its saddle.
- `drain`: flow directions, accumulation and catchments.
- `landbridge.dask`: `label`, `flood`, `drain` and `current` for arrays that do not fit in memory.

Each takes any 2-D array of integers, floats or booleans, and never changes it. A cell that is NaN, infinite, masked,
equal to `nodata` or False in `valid` is invalid: it joins nothing and no path crosses it. An xarray DataArray gives
DataArrays back.
"""

import importlib
from typing import TYPE_CHECKING

from landbridge._native import VERSION

if TYPE_CHECKING:
    from landbridge._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Puts off importing NumPy, since the command starts here too and has no use for it."""
        if name.startswith("_") and name != "__all__":
            raise AttributeError(f"module 'landbridge' has no attribute {name!r}")
        public = importlib.import_module("landbridge._public")
        globals().update({offered: getattr(public, offered) for offered in public.__all__})
        # `from landbridge import *` must not hide Python's own `open`.
        globals()["__all__"] = [offered for offered in public.__all__ if offered != "open"]
        if name not in globals():
            raise AttributeError(f"module 'landbridge' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        __getattr__("__all__")
        return list(globals())


__version__: str = VERSION
