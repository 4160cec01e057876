//! From a call as JSON to its reply, whatever carries them.

use std::{
    borrow::Cow,
    path::{MAIN_SEPARATOR, Path},
    sync::Mutex,
};

use roomwright_core::{Error, Result};
use serde_json::json;

use super::{
    calls::{self, Answer},
    host::Host,
    workspace::Workspace,
};

const JSON: &str = "application/json";

/// Answers the page's calls on one folder.
pub struct Engine {
    workspace: Mutex<Workspace>,
    /// The start of the folder's paths, which the page does not need in a message.
    prefix: String,
}

/// A reply, in the terms of HTTP.
pub struct Reply {
    /// 200, or the status of a refusal, whose body is `{"error": MESSAGE}`.
    pub status: u16,
    /// The type of the body.
    pub media_type: &'static str,
    /// JSON or a file.
    pub body: Cow<'static, [u8]>,
}

impl Reply {
    pub(super) fn refusal(status: u16, message: &str) -> Self {
        Self { status, media_type: JSON, body: json!({ "error": message }).to_string().into_bytes().into() }
    }

    pub(super) fn malformed(cause: impl std::error::Error) -> Self {
        Self::refusal(400, &format!("the call is malformed: {cause}"))
    }
}

impl Engine {
    /// Opens a folder of the host or, for a file, its folder.
    pub fn open(path: &Path, host: Box<dyn Host>) -> Result<Self> {
        let workspace = Workspace::open(path, host)?;
        Ok(Self { prefix: format!("{}{MAIN_SEPARATOR}", workspace.root().display()), workspace: workspace.into() })
    }

    /// Answers a call, as [`api_schema`](super::api_schema) describes them.
    pub fn answer(&self, call: &[u8]) -> Reply {
        match serde_json::from_slice(call).map(|call| calls::run(&self.workspace, call)) {
            Ok(Ok(Answer::Json(text))) => Reply { status: 200, media_type: JSON, body: text.into() },
            Ok(Ok(Answer::File(bytes))) => {
                Reply { status: 200, media_type: "application/octet-stream", body: bytes.into() }
            }
            Ok(Err(error)) => {
                let status = if matches!(error, Error::Usage(_)) { 400 } else { 422 };
                Reply::refusal(status, &error.to_string().replace(&self.prefix, ""))
            }
            Err(cause) => Reply::malformed(cause),
        }
    }
}
