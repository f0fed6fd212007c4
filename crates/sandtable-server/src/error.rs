use std::fmt::{self, Display};

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use rusqlite::ErrorCode;
use sandtable_core::{Problem, Problems, Rejection};

use crate::api::{Cause, Complaint};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request failed. With a 4xx status, nothing has changed.
#[derive(Debug)]
pub struct Error {
    pub status: StatusCode,
    complaint: Complaint,
}

impl Error {
    pub fn new(status: StatusCode, message: impl Display) -> Error {
        let complaint = Complaint { error: message.to_string(), rule: None, cause: None };
        Error { status, complaint }
    }

    pub fn shut_out(cause: Cause, message: &str) -> Error {
        let complaint = Complaint { error: message.into(), rule: None, cause: Some(cause) };
        Error { status: StatusCode::FORBIDDEN, complaint }
    }

    pub fn stopping() -> Error {
        Error::new(StatusCode::SERVICE_UNAVAILABLE, "Sandtable is stopping")
    }

    pub fn no_such_game() -> Error {
        Error::new(StatusCode::NOT_FOUND, "there is no such game; it may have been deleted")
    }

    pub fn conflict(message: impl Display) -> Error {
        Error::new(StatusCode::CONFLICT, message)
    }

    /// A failure that is not the request's fault.
    pub fn internal(message: impl Display) -> Error {
        Error::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    /// A bug, whose details could name a secret and so have gone only to the host's terminal.
    pub fn fault() -> Error {
        Error::internal("this is a fault in Sandtable; the server's terminal has the details")
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.complaint.error)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error::new(StatusCode::BAD_REQUEST, problem)
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Error {
        Error::new(StatusCode::BAD_REQUEST, problems)
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Error {
        match rejection {
            Rejection::Refused(refusal) => Error {
                status: StatusCode::UNPROCESSABLE_ENTITY,
                complaint: Complaint {
                    error: refusal.reason.into(),
                    rule: Some(refusal.rule),
                    cause: None,
                },
            },
            Rejection::Malformed(problem) => problem.into(),
            Rejection::OutOfTurn(_) => Error::conflict(rejection),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        let cause = match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => "the server's disk is full",
            Some(ErrorCode::SystemIoFailure) => "the server's disk is full or failing",
            _ => return Error::internal(format_args!("the database of games failed: {error}")),
        };
        Error::new(
            StatusCode::INSUFFICIENT_STORAGE,
            format_args!("{cause}, so that was not stored; all that came before it is safe"),
        )
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (self.status, Json(self.complaint)).into_response()
    }
}
