//! How full the store is: counted now and then, and followed in between.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use futures::TryStreamExt;
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

use crate::objects::Objects;
use crate::{Refusal, record};

/// A disk gives each file whole blocks.
const BLOCK_BYTES: u64 = 4096;
/// A count finds what other instances and the operator have done.
const SHORTEST_PAUSE: Duration = Duration::from_secs(10);
/// So that counting a large store takes a hundredth of the time at most.
const PAUSE_PER_COUNT: u32 = 100;
/// A count that takes longer goes on in the background.
const MAX_WAIT_FOR_COUNT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub objects: u64,
    pub bytes: u64,
    /// In whole blocks, which is what counts against the quota.
    pub charged_bytes: u64,
}

pub async fn count(objects: &Objects) -> object_store::Result<Usage> {
    let add = |mut usage: Usage, size: u64| {
        usage.objects += u64::from(size > 0);
        usage.bytes += size;
        usage.charged_bytes += size.next_multiple_of(BLOCK_BYTES);
        std::future::ready(Ok(usage))
    };
    let sizes = objects.sizes(record::ROOT);
    sizes.try_fold(Usage::default(), add).await
}

pub struct Quota {
    most_bytes: i64,
    used_bytes: Arc<AtomicI64>,
    /// Held by the count that is under way.
    next_count: Arc<Mutex<Instant>>,
}

impl Quota {
    pub fn new(most_bytes: u64) -> Self {
        Self {
            most_bytes: most_bytes.try_into().unwrap_or(i64::MAX),
            used_bytes: Arc::default(),
            next_count: Arc::new(Mutex::new(Instant::now())),
        }
    }

    pub async fn count_if_due(&self, objects: &Objects) {
        let began = Instant::now();
        let next_count = self.next_count.clone().try_lock_owned().ok();
        let Some(mut next_count) = next_count.filter(|due| **due <= began) else {
            return;
        };
        let (objects, used_bytes) = (objects.clone(), self.used_bytes.clone());
        let counting = tokio::spawn(async move {
            // What is charged meanwhile stays charged, since the count may be past it.
            let before = used_bytes.load(Relaxed);
            match count(&objects).await {
                Ok(usage) => {
                    used_bytes.fetch_add(usage.charged_bytes as i64 - before, Relaxed);
                    *next_count = began + SHORTEST_PAUSE.max(began.elapsed() * PAUSE_PER_COUNT);
                }
                Err(cause) => Refusal::Unreachable(cause).log(),
            }
        });
        let _ = timeout(MAX_WAIT_FOR_COUNT, counting).await;
    }

    /// Charges for an object that is about to change size. Only a new one can be refused, so that a
    /// full store still lets people share and take down what it holds.
    pub fn charge(&self, old_bytes: usize, new_bytes: usize) -> Result<(), Refusal> {
        let growth = charged_bytes(new_bytes) - charged_bytes(old_bytes);
        let used = self.used_bytes.fetch_add(growth, Relaxed) + growth;
        if old_bytes == 0 && used > self.most_bytes {
            self.refund(old_bytes, new_bytes);
            return Err(Refusal::Full);
        }
        Ok(())
    }

    pub fn refund(&self, old_bytes: usize, new_bytes: usize) {
        let growth = charged_bytes(new_bytes) - charged_bytes(old_bytes);
        self.used_bytes.fetch_sub(growth, Relaxed);
    }
}

fn charged_bytes(bytes: usize) -> i64 {
    (bytes as u64).next_multiple_of(BLOCK_BYTES) as i64
}
