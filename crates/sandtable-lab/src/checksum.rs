//! Stored counts carry a digest, since a damaged one would otherwise pass for a finding.

use sandtable_core::{Problem, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

const FORMAT: u32 = 1;
const DIGEST_BYTES: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Checksummed<T> {
    format: u32,
    digest: String,
    content: T,
}

pub fn with_checksum<T: Serialize>(content: &T) -> Checksummed<&T> {
    Checksummed { format: FORMAT, digest: digest(content), content }
}

pub fn verified<T: Serialize + DeserializeOwned>(stored: &Value) -> Result<T, Problem> {
    let Checksummed::<Value> { format, digest: stated, content } = text::from_value(stored)?;
    if format != FORMAT {
        let cause = format!("it has format version {format}, and this release reads {FORMAT}");
        return Err(Problem::new(cause));
    }
    let content = text::from_value(&content).ok().filter(|content| digest(content) == stated);
    content.ok_or_else(|| Problem::new("it has been edited or damaged since the lab wrote it"))
}

pub fn digest(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("the lab's types are plain data");
    Sha256::digest(json)[..DIGEST_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}
