"""What the package offers."""

from landbridge._band import Band, NotConnectedError, band
from landbridge._flood import Flood, flood
from landbridge._importance import Importance, importance
from landbridge._label import Labels, label
from landbridge._maps.files import info, label_file, open
from landbridge._maps.map import Map
from landbridge._maps.results import (
    MapBand,
    MapFlood,
    MapLabels,
    MapNetwork,
    MapPeaks,
    MapSettled,
    MapSieved,
    MapSpread,
)
from landbridge._network import Network, network
from landbridge._peaks import Peaks, peaks
from landbridge._settle import Settled, settle
from landbridge._sieve import sieve
from landbridge._spread import Spread, spread
from landbridge._transform import Transform

__all__ = [
    "Band",
    "Flood",
    "Importance",
    "Labels",
    "Map",
    "MapBand",
    "MapFlood",
    "MapLabels",
    "MapNetwork",
    "MapPeaks",
    "MapSettled",
    "MapSieved",
    "MapSpread",
    "Network",
    "NotConnectedError",
    "Peaks",
    "Settled",
    "Spread",
    "Transform",
    "band",
    "flood",
    "importance",
    "info",
    "label",
    "label_file",
    "network",
    "open",
    "peaks",
    "settle",
    "sieve",
    "spread",
]
