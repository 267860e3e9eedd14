"""Opening a raster's files, and describing them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from landbridge import _arguments, _keywords, _native
from landbridge._analyses import ReadingKeywords, reading
from landbridge._arguments import PathLike
from landbridge._frame import Frame
from landbridge._help import with_keywords
from landbridge._maps.map import Map

if TYPE_CHECKING:
    from typing_extensions import Unpack


@with_keywords(ReadingKeywords, reading)
def open(
    path: PathLike | Iterable[PathLike],
    *,
    mask: Any = None,
    threads: int | None = None,
    **options: "Unpack[ReadingKeywords]",
) -> Map:
    """Read a raster with its georeferencing, as the command reads it: GeoTIFF, .hgt, .asc, .npy, PNG or CSV.

    Parameters
    ----------
    path
        A raster, a .zip that holds one, a .vrt, or a list of tiles on one lattice. Where tiles overlap the later valid
        cell wins, and where none lies cells are invalid.
    mask
        Read only the part within this, as every analysis' `mask` would keep it.
    """
    paths = _arguments.paths(path)
    native = _native.open(paths, reading(**options), *_keywords.mask(mask), _arguments.threads(threads))
    return Map(native, Frame(), _keywords.files_behind(*paths, mask))


@with_keywords(ReadingKeywords, reading)
def info(path: PathLike, *, threads: int | None = None, **options: "Unpack[ReadingKeywords]") -> dict[str, Any]:
    """Describe a raster or a vector file, with the object that `landbridge info --json` prints.

    Parameters
    ----------
    path
        Of a raster, the first layer is taken unless `layer` is given. One that is too large to read is described by its
        header, with a warning.
    """
    return dict(json.loads(_native.Map.file_info(Path(path), reading(**options), _arguments.threads(threads))))
