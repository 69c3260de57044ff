//! Adding, finding and taking down replays.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use moonspire_signalling::ClientAddress;
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::checker::Checker;
use crate::objects::Objects;
use crate::quota::{self, Quota};
use crate::record::{self, Kept, Record};
use crate::uploaders::Uploaders;
use crate::{Id, Key, Refusal, Summary, Usage};

/// Each try that fails means that somebody else's succeeded.
const MAX_TRIES: usize = 16;
const LOCK_STRIPES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub quota_bytes: u64,
    /// From one address.
    pub uploads_per_minute: u32,
    /// For one replay.
    pub check_time: Duration,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        quota_bytes: 1 << 30,
        uploads_per_minute: 30,
        check_time: Duration::from_secs(10),
    };
}

/// A stored replay.
pub struct Shared {
    pub file: Vec<u8>,
    pub summary: Summary,
}

pub struct Store {
    objects: Objects,
    checker: Checker,
    quota: Quota,
    uploaders: Uploaders,
    /// Striped by id. A bucket may hold up each competing write for a second, so one instance makes
    /// its changes to a replay one at a time.
    locks: [Mutex<()>; LOCK_STRIPES],
    hasher: RandomState,
}

impl Store {
    pub fn new(objects: Objects, limits: Limits) -> Self {
        Self {
            objects,
            checker: Checker::new(limits.check_time),
            quota: Quota::new(limits.quota_bytes),
            uploaders: Uploaders::new(limits.uploads_per_minute),
            locks: [const { Mutex::const_new(()) }; LOCK_STRIPES],
            hasher: RandomState::new(),
        }
    }

    /// Finds how full it is, or logs why it cannot. A large store is counted in the background.
    pub async fn warm_up(&self) {
        self.quota.count_if_due(&self.objects).await;
    }

    /// Counts an upload against its sender, before any of it is read.
    pub(crate) fn admit(&self, from: Option<ClientAddress>) -> Result<(), Refusal> {
        from.map_or(Ok(()), |from| self.uploaders.admit(from, Instant::now()))
    }

    /// Plays the replay in `upload`, and keeps it until every key that added it has taken it down.
    pub async fn add(
        &self,
        upload: Vec<u8>,
        key: &Key,
        from: Option<ClientAddress>,
    ) -> Result<(Id, Summary), Refusal> {
        let (checked, took) = self.checker.check(upload).await;
        if let Some(from) = from {
            self.uploaders.charge_for_check(from, took);
        }
        let checked = checked?;
        let id = Id::of(&checked.file);
        self.quota.count_if_due(&self.objects).await;
        self.change(id, |found| {
            let mut kept = match found {
                Ok(None) | Err(Refusal::Damaged) => Kept::new(checked.clone()),
                Ok(Some(Record::Kept(kept))) if kept.file == checked.file => kept,
                Ok(Some(Record::Kept(_))) => return Err(Refusal::Collision),
                Ok(Some(Record::Blocked)) => return Err(Refusal::Blocked),
                Err(why) => return Err(why),
            };
            kept.add_claim(id, key);
            Ok(Some(Record::Kept(kept)))
        })
        .await?;
        Ok((id, checked.summary))
    }

    pub async fn find(&self, id: Id) -> Result<Shared, Refusal> {
        let seen = self.objects.read(&record::path(id)).await?;
        let Kept { file, summary, .. } = kept(Record::read(id, &seen.bytes))?;
        Ok(Shared { file, summary })
    }

    /// Takes back one sharer's part. True if it was the last, and the replay is gone.
    pub async fn take_down(&self, id: Id, key: &Key) -> Result<bool, Refusal> {
        let left = self.change(id, |found| {
            let mut kept = kept(found)?;
            match kept.remove_claim(id, key) {
                true => Ok(kept.is_claimed().then_some(Record::Kept(kept))),
                false => Err(Refusal::NotTheirs),
            }
        });
        Ok(left.await?.is_none())
    }

    /// For the operator: erases a replay, whoever shared it, and refuses it from now on.
    pub async fn block(&self, id: Id) -> Result<(), Refusal> {
        let blocked = self.change(id, |found| match found {
            Ok(None) => Err(Refusal::NotFound),
            _ => Ok(Some(Record::Blocked)),
        });
        blocked.await.map(drop)
    }

    /// For the operator: lets a blocked replay be shared again.
    pub async fn unblock(&self, id: Id) -> Result<(), Refusal> {
        let unblocked = self.change(id, |found| match found?.ok_or(Refusal::NotFound)? {
            Record::Blocked => Ok(None),
            kept => Ok(Some(kept)),
        });
        unblocked.await.map(drop)
    }

    /// Goes through every object.
    pub async fn usage(&self) -> Result<Usage, Refusal> {
        Ok(quota::count(&self.objects).await?)
    }

    /// Stores what `edit` makes of a record, and gives it. If another instance changes the record
    /// meanwhile, it starts again.
    async fn change(
        &self,
        id: Id,
        edit: impl Fn(Found) -> Found,
    ) -> Result<Option<Record>, Refusal> {
        let path = record::path(id);
        let stripe = self.hasher.hash_one(&path) as usize % LOCK_STRIPES;
        let _held = self.locks[stripe].lock().await;
        for _ in 0..MAX_TRIES {
            let seen = self.objects.read(&path).await?;
            let record = edit(Record::read(id, &seen.bytes))?;
            let bytes = record.as_ref().map_or_else(Vec::new, Record::to_bytes);
            if bytes == seen.bytes {
                return Ok(record);
            }
            let (old_size, new_size) = (seen.bytes.len(), bytes.len());
            self.quota.charge(old_size, new_size)?;
            let is_written = self.objects.replace(&path, seen, bytes).await;
            if matches!(is_written, Ok(true)) {
                return Ok(record);
            }
            self.quota.refund(old_size, new_size);
            is_written?;
        }
        Err(Refusal::Busy)
    }
}

type Found = Result<Option<Record>, Refusal>;

fn kept(found: Found) -> Result<Kept, Refusal> {
    match found?.ok_or(Refusal::NotFound)? {
        Record::Kept(kept) => Ok(kept),
        Record::Blocked => Err(Refusal::Blocked),
    }
}
