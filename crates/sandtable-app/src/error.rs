use std::fmt::Display;

use sandtable_core::{Problem, ProblemKind, Problems, Rejection, Rule};
use sandtable_lab::Failure;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request failed. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorKind {
    Malformed,
    /// As `Malformed`, for an army list that giving a nation would cure.
    MissingNation,
    Forbidden,
    NotFound,
    /// Stale, out of turn, or not until the game is over.
    Conflict,
    Refused(Rule),
    /// Not the request's fault.
    Internal,
    /// The store has been closed.
    Closed,
    StorageFull,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Display) -> Error {
        Error { kind, message: message.to_string() }
    }

    pub fn no_such_game() -> Error {
        Error::new(ErrorKind::NotFound, "there is no such game; it may have been deleted")
    }

    pub fn conflict(message: impl Display) -> Error {
        Error::new(ErrorKind::Conflict, message)
    }

    pub fn internal(message: impl Display) -> Error {
        Error::new(ErrorKind::Internal, message)
    }

    /// A bug, whose details are logged and never sent to a player.
    pub fn fault() -> Error {
        Error::internal("this is a fault in Sandtable; the server's terminal has the details")
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error::new(ErrorKind::Malformed, problem)
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Error {
        match problems.0.last().map(|last| &last.kind) {
            Some(ProblemKind::MissingNation) => Error::new(ErrorKind::MissingNation, problems),
            _ => Error::new(ErrorKind::Malformed, problems),
        }
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Error {
        match rejection {
            Rejection::Refused(it) => Error::new(ErrorKind::Refused(it.rule), it.reason),
            Rejection::Malformed(problem) => problem.into(),
            Rejection::OutOfTurn(_) => Error::conflict(rejection),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        match failure {
            Failure::Setup(problems) => problems.into(),
            other => Error::internal(other),
        }
    }
}
