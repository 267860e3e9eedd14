"""When and how do places on a grid connect?

- `label`: the regions of equal, similar or selected values.
- `settle`: neighbours pool their values until nothing moves.
- `spread`: sources grow and merge until they are one.
- `band`: the narrowest range of heights that connects given sites.
- `landbridge.dask.label`: `label` for arrays that do not fit in memory.

Each takes any 2-D array of integers, floats or booleans, and never changes it. A cell that is NaN, infinite, masked,
equal to `nodata` or False in `valid` is invalid: it joins nothing and no path crosses it. An xarray DataArray gives
DataArrays back.
"""

from landbridge._band import Band, NotConnectedError, band
from landbridge._label import Labels, label
from landbridge._native import VERSION
from landbridge._settle import Settled, settle
from landbridge._spread import Spread, spread

__all__ = ["Band", "Labels", "NotConnectedError", "Settled", "Spread", "band", "label", "settle", "spread"]
__version__: str = VERSION
