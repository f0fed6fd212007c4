//! Bolt Action's integration tests, as one binary.

mod scenarios;
