//! Objects in a directory or a bucket, each of which is replaced only if nobody else has changed it.

mod s3;

use std::fmt;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use axum::body::Bytes;
use futures::{Stream, TryStreamExt};
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::{Error, ObjectStore, ObjectStoreExt, PutMode, Result, UpdateVersion};
use tokio::task::spawn_blocking;

const LOCK_FILE: &str = "lock";

/// Where a store is, as `--store` gives it.
#[derive(Clone, Debug)]
pub enum Location {
    Directory(PathBuf),
    Bucket { name: String, prefix: String },
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a directory, or s3://BUCKET or s3://BUCKET/PREFIX";
        let Some((scheme, place)) = text.split_once("://") else {
            let directory = (!text.is_empty()).then(|| Self::Directory(text.into()));
            return directory.ok_or(EXPECTED);
        };
        let (name, prefix) = place.split_once('/').unwrap_or((place, ""));
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        if !scheme.eq_ignore_ascii_case("s3") || name.is_empty() || !name.bytes().all(is_allowed) {
            return Err(EXPECTED);
        }
        let (name, prefix) = (name.into(), prefix.trim_matches('/').into());
        Ok(Self::Bucket { name, prefix })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Directory(dir) => dir.display().fmt(formatter),
            Self::Bucket { name, prefix } => write!(formatter, "s3://{name}/{prefix}"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{0} is not set, and keys are taken from nowhere else")]
    MissingKey(&'static str),
    #[error("the endpoint {0:?} is not an http:// or https:// address")]
    BadEndpoint(String),
    #[error(transparent)]
    Directory(#[from] io::Error),
    #[error(transparent)]
    Other(#[from] Error),
}

#[derive(Clone)]
pub struct Objects {
    store: Arc<dyn ObjectStore>,
    /// A directory has no conditional write, so each process locks this file while it writes.
    lock: Option<PathBuf>,
}

/// An object as it was read. One that does not exist reads as empty.
pub(crate) struct Seen {
    pub bytes: Bytes,
    version: Option<UpdateVersion>,
}

impl Objects {
    /// Makes a directory that is missing. A bucket is reached through `http`, with the keys in the
    /// environment, and is not asked anything yet.
    pub fn open(
        location: &Location,
        http: impl FnOnce() -> ureq::Agent,
    ) -> Result<Self, OpenError> {
        match location {
            Location::Directory(dir) => {
                let mut builder = fs::DirBuilder::new();
                // Private, since a file's name is the id that opens its replay.
                #[cfg(unix)]
                std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
                builder.recursive(true).create(dir)?;
                let lock = dir.join(LOCK_FILE);
                open_lock(&lock)?;
                let store = Arc::new(LocalFileSystem::new_with_prefix(dir)?.with_fsync(true));
                let lock = Some(lock);
                Ok(Self { store, lock })
            }
            Location::Bucket { name, prefix } => {
                let store = Arc::new(s3::open(name, prefix, http())?);
                Ok(Self { store, lock: None })
            }
        }
    }

    pub(crate) async fn read(&self, path: &Path) -> Result<Seen> {
        let (version, bytes) = match self.store.get(path).await {
            Err(Error::NotFound { .. }) => (None, Bytes::new()),
            found => {
                let found = found?;
                let (e_tag, version) = (found.meta.e_tag.clone(), found.meta.version.clone());
                (Some(UpdateVersion { e_tag, version }), found.bytes().await?)
            }
        };
        Ok(Seen { bytes, version })
    }

    /// False, with nothing written, if the object is no longer as `seen`. True once `bytes` would
    /// survive a crash.
    pub(crate) async fn replace(&self, path: &Path, seen: Seen, bytes: Vec<u8>) -> Result<bool> {
        let Some(lock) = self.lock.clone() else {
            // Even an empty object is written, since S3 servers have no conditional delete in common.
            let mode = seen.version.map_or(PutMode::Create, PutMode::Update);
            return match self.store.put_opts(path, bytes.into(), mode.into()).await {
                Err(Error::AlreadyExists { .. } | Error::Precondition { .. }) => Ok(false),
                outcome => outcome.map(|_| true),
            };
        };
        let _held = acquire_lock(lock).await.map_err(|error| Error::Generic {
            store: LOCK_FILE,
            source: error.into(),
        })?;
        if self.read(path).await?.bytes != seen.bytes {
            return Ok(false);
        }
        match bytes.is_empty() {
            true => self.store.delete(path).await?,
            false => drop(self.store.put(path, bytes.into()).await?),
        }
        Ok(true)
    }

    pub(crate) fn sizes(&self, under: &str) -> impl Stream<Item = Result<u64>> + use<> {
        let objects = self.store.list(Some(&under.into()));
        objects.map_ok(|object| object.size)
    }
}

fn open_lock(path: &std::path::Path) -> io::Result<File> {
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path)
}

/// The lock is held until the file is closed, as it is when a process is killed.
async fn acquire_lock(lock: PathBuf) -> io::Result<File> {
    let take = move || {
        let file = open_lock(&lock)?;
        file.lock().map(|()| file)
    };
    spawn_blocking(take).await?
}
