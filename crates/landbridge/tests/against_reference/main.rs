//! Holds every path of the engine to the plain reference on seeded random grids.
//! `LANDBRIDGE_EFFORT=100` runs a hundred times as many cases.

mod band;
mod cases;
mod classes;
mod cover;
mod current;
mod drain;
mod flood;
mod graph;
mod ground;
mod label;
mod landscapes;
mod network;
mod outlines;
mod peaks;
mod refusals;
mod route;
mod settle;
mod sieve;
mod slope;
mod spilled;
mod spread;
mod strips;
mod tiles;
mod what_if;
