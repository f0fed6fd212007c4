use std::fmt::Display;

use sandtable_core::{Problem, ProblemKind, Problems, Rejection, Rule};
use sandtable_lab::Failure;

use crate::api::{Cause, Complaint};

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

    /// As HTTP has it, which the page expects of either host.
    pub fn status(&self) -> u16 {
        match self.kind {
            ErrorKind::Malformed | ErrorKind::MissingNation => 400,
            ErrorKind::Forbidden => 403,
            ErrorKind::NotFound => 404,
            ErrorKind::Conflict => 409,
            ErrorKind::Refused(_) => 422,
            ErrorKind::Internal => 500,
            ErrorKind::Closed => 503,
            ErrorKind::StorageFull => 507,
        }
    }

    /// A bug, whose details are logged and never sent to a player.
    pub fn fault() -> Error {
        Error::internal("this is a fault in Sandtable; a server prints the details in its terminal")
    }
}

impl From<Error> for Complaint {
    fn from(Error { kind, message }: Error) -> Complaint {
        let rule = if let ErrorKind::Refused(rule) = kind { Some(rule) } else { None };
        let cause = (kind == ErrorKind::MissingNation).then_some(Cause::MissingNation);
        Complaint { error: message, rule, cause }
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
