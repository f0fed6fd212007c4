//! Failures as HTTP has them.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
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
        let error: sandtable_app::Error = error.into();
        let status = StatusCode::from_u16(error.status()).expect("the app's statuses are HTTP's");
        HttpError(status, error.into())
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}
