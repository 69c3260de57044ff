//! When a host's entries become final.
//!
//! An entry that only the host holds would be lost with it, or overruled if it were given up for
//! dead. So it waits while anyone else could acknowledge it.

use super::Followers;
use crate::context::Context;
use crate::mesh::peer::Peer;
use crate::wire::Stance;
use crate::{Game, PeerId, Term, Tick};

/// A peer that is heard but never acknowledges holds up confirmation for no longer than this.
const ACK_PATIENCE_MS: f64 = 1000.0;

pub struct Confirmation {
    /// The last entry that holds a change or a guess, which no client can know until it is told.
    unforeseeable: Tick,
    /// When we last had no cause to wait for an acknowledgement, on the awake clock.
    acked_ms: f64,
}

impl Confirmation {
    pub fn new(awake_ms: f64) -> Self {
        Self {
            unforeseeable: Tick(0),
            acked_ms: awake_ms,
        }
    }

    pub fn note_unforeseeable(&mut self, tick: Tick) {
        self.unforeseeable = tick;
    }

    /// How far the log has newly become final, in the term that began in place of `replaced`.
    pub fn advance<G: Game>(
        &mut self,
        cx: &Context<G>,
        followers: &Followers<G>,
        replaced: Option<Term>,
    ) -> Option<Tick> {
        let expects_ack = (followers.iter())
            .any(|(&id, follower)| is_with_us(cx, id, replaced) && follower.takes_entries());
        let verified = followers.values().filter(|follower| follower.verified);
        let (tip, confirmed) = (cx.log.tip().tick, cx.log.confirmed());
        let foreseen = self.foreseen_by_all(followers).map(|tick| tick.min(tip));
        let acked = verified.map(|follower| follower.tip).max().max(foreseen);
        if !expects_ack || acked > Some(confirmed) || acked == Some(tip) {
            self.acked_ms = cx.clock.awake_ms;
        }
        let is_alone = !expects_ack || cx.clock.awake_ms - self.acked_ms > ACK_PATIENCE_MS;
        (if is_alone { Some(tip) } else { acked }).filter(|&through| through > confirmed)
    }

    /// The last entry that any client, if it were elected now, would write just as we have.
    fn foreseen_by_all<G: Game>(&self, followers: &Followers<G>) -> Option<Tick> {
        let foreseen = followers.values().map(|follower| {
            (follower.verified && follower.tip >= self.unforeseeable).then_some(follower.foreseen)
        });
        foreseen.min()?
    }
}

/// Whether a peer follows us, or soon may.
fn is_with_us<G: Game>(cx: &Context<G>, id: PeerId, replaced: Option<Term>) -> bool {
    match cx.live_peer(id).and_then(Peer::stance) {
        Some(Stance::Following { term, hears_host }) => {
            term == cx.terms.current || Some(term) == replaced || !hears_host
        }
        Some(Stance::Standing { .. } | Stance::Promised { .. }) => true,
        Some(Stance::Hosting { number, .. }) => replaced == Some(Term { number, host: id }),
        Some(Stance::Gone { .. }) | None => false,
    }
}
