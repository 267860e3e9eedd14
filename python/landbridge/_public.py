"""What the package offers."""

from landbridge._analyses import (
    MapBand,
    MapCurrent,
    MapDrain,
    MapFlood,
    MapLabels,
    MapNetwork,
    MapPeaks,
    MapRoute,
    MapSettled,
    MapSieved,
    MapSpread,
    drain_file,
    flood_file,
    label_file,
    sieve_file,
)
from landbridge._arrays.band import Band, NotConnectedError, band
from landbridge._arrays.current import Current, current
from landbridge._arrays.drain import Drain, drain
from landbridge._arrays.flood import Flood, flood
from landbridge._arrays.importance import Importance, importance
from landbridge._arrays.label import Labels, label
from landbridge._arrays.network import Network, network
from landbridge._arrays.peaks import Peaks, peaks
from landbridge._arrays.route import Route, route
from landbridge._arrays.settle import Settled, settle
from landbridge._arrays.sieve import sieve
from landbridge._arrays.spread import Spread, spread
from landbridge._maps.files import info, open
from landbridge._maps.map import Map
from landbridge._transform import Transform

__all__ = [
    "Band",
    "Current",
    "Drain",
    "Flood",
    "Importance",
    "Labels",
    "Map",
    "MapBand",
    "MapCurrent",
    "MapDrain",
    "MapFlood",
    "MapLabels",
    "MapNetwork",
    "MapPeaks",
    "MapRoute",
    "MapSettled",
    "MapSieved",
    "MapSpread",
    "Network",
    "NotConnectedError",
    "Peaks",
    "Route",
    "Settled",
    "Spread",
    "Transform",
    "band",
    "current",
    "drain",
    "drain_file",
    "flood",
    "flood_file",
    "importance",
    "info",
    "label",
    "label_file",
    "network",
    "open",
    "peaks",
    "route",
    "settle",
    "sieve",
    "sieve_file",
    "spread",
]
