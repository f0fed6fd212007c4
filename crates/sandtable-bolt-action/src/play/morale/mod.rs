//! Pins, morale and destruction, applied to units on the table.

mod green;
mod losses;
mod officers;
