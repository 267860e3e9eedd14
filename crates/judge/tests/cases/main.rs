//! The generators, the suite, the shrinker and the hints, with functions in the place of programs.

mod kinds;
mod unlisted;
