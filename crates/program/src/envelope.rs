//! The wrapping of every stored binary format: magic, version, checksum, then postcard data.

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

/// One stored format.
#[derive(Debug, Clone, Copy)]
pub struct Format {
    /// What messages call it.
    pub name: &'static str,
    /// The first bytes of every file.
    pub magic: [u8; 8],
    /// The version that this release writes.
    pub version: u32,
}

/// Why bytes cannot be opened as a [`Format`]. Each variant carries the format's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// The magic is missing.
    #[error("this is not an ENABL {0}")]
    Foreign(&'static str),
    /// The version is not one that this release reads.
    #[error("this {0} has format version {1}, which needs a newer release of ENABL")]
    Newer(&'static str, u32),
    /// The checksum or the data is wrong.
    #[error("this {0} is damaged or cut short")]
    Damaged(&'static str),
}

impl Format {
    /// Encodes and wraps a value.
    pub fn seal(&self, value: &impl Serialize) -> Vec<u8> {
        let data = postcard::to_allocvec(value).expect("stored types have known lengths");
        let checksum = xxh3_64(&data).to_le_bytes();
        [&self.magic[..], &self.version.to_le_bytes(), &checksum, &data].concat()
    }

    /// Unwraps and decodes what [`seal`](Self::seal) wrote.
    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, FormatError> {
        let damaged = || FormatError::Damaged(self.name);
        let bytes = bytes.strip_prefix(&self.magic).ok_or(FormatError::Foreign(self.name))?;
        let (version, bytes) = bytes.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            return Err(FormatError::Newer(self.name, version));
        }
        let (checksum, data) = bytes.split_first_chunk().ok_or_else(damaged)?;
        if version == 0 || u64::from_le_bytes(*checksum) != xxh3_64(data) {
            return Err(damaged());
        }
        postcard::from_bytes(data).map_err(|_| damaged())
    }
}
