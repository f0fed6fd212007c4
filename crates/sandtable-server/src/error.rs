//! Failures as HTTP has them.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use sandtable_app::ErrorKind;
use sandtable_app::api::{Cause, Complaint};

pub type Result<T, E = HttpError> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct HttpError(StatusCode, Complaint);

impl HttpError {
    pub fn new(status: StatusCode, message: impl Display) -> HttpError {
        HttpError(status, Complaint { error: message.to_string(), rule: None, cause: None })
    }

    pub fn denied(cause: Cause, message: &str) -> HttpError {
        let complaint = Complaint { error: message.into(), rule: None, cause: Some(cause) };
        HttpError(StatusCode::FORBIDDEN, complaint)
    }
}

impl<E: Into<sandtable_app::Error>> From<E> for HttpError {
    fn from(error: E) -> HttpError {
        let sandtable_app::Error { kind, message } = error.into();
        let status = match kind {
            ErrorKind::Malformed | ErrorKind::MissingNation => StatusCode::BAD_REQUEST,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Conflict => StatusCode::CONFLICT,
            ErrorKind::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            ErrorKind::Closed => StatusCode::SERVICE_UNAVAILABLE,
            ErrorKind::StorageFull => StatusCode::INSUFFICIENT_STORAGE,
        };
        let rule = if let ErrorKind::Refused(rule) = kind { Some(rule) } else { None };
        let cause = (kind == ErrorKind::MissingNation).then_some(Cause::MissingNation);
        HttpError(status, Complaint { error: message, rule, cause })
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}
