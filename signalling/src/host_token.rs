//! The operator's secret, which a dedicated host proves so that the service vouches for it.

use std::io;
use std::path::Path;

use base64::prelude::*;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::small_file::{self, MAX_SECRET_BYTES};
use crate::start_error::StartError;

/// Holds the token's hash, which fits in a header whatever the token is made of.
pub struct HostToken(String);

impl HostToken {
    /// A byte order mark, and white space around the token, are no part of it.
    pub fn read(file: &Path) -> Result<Self, StartError> {
        let read = || {
            let bytes = small_file::read(file, MAX_SECRET_BYTES)?;
            match encoding_rs::UTF_8.decode(&bytes).0.trim() {
                "" => Err(io::Error::other("the file is empty")),
                // Undecodable bytes all read alike, which would make a random file easy to guess.
                token if token.contains(char::REPLACEMENT_CHARACTER) => {
                    Err(io::Error::other("it is not text"))
                }
                token => Ok(Self(BASE64_STANDARD.encode(Sha256::digest(token)))),
            }
        };
        let file = file.into();
        read().map_err(|cause| StartError::HostToken { file, cause })
    }

    /// What a host sends. It is as secret as the token.
    pub fn into_proof(self) -> String {
        self.0
    }

    pub(crate) fn accepts(&self, proof: &[u8]) -> bool {
        self.0.as_bytes().ct_eq(proof).into()
    }
}
