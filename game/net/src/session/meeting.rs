//! Two hosts meet, for the first time or after a split, and one of them gives way.

use super::host::Host;
use super::{Part, Session};
use crate::peer::Peer;
use crate::status::{Claim, Reign, Stance};
use crate::{Game, TICKS_PER_SECOND};

/// A person counts for their side once they have been present for this long.
const PRESENT_SECONDS: u32 = 10;
/// After an election or a stall, it takes this long to learn who is still with us.
const UNSURE_MS: f64 = 500.0;
/// Statuses that waited out a stall are read just after it, and prove nothing about that moment.
const BACKLOG_MS: f64 = 100.0;

impl<G: Game> Session<G> {
    pub(super) fn meet_other_hosts(&mut self) {
        let Part::Host(host) = &self.part else {
            return;
        };
        let winner = self.peers.values().find(|peer| self.yields_to(host, peer));
        if let Some(term) = winner.and_then(Peer::term) {
            self.follow(term);
        }
    }

    fn yields_to(&self, host: &Host<G>, rival: &Peer) -> bool {
        let Some(status) = rival.status.filter(|_| rival.is_live(&self.pulse)) else {
            return false;
        };
        let Stance::Hosting {
            reign: Some(theirs),
            ..
        } = status.stance
        else {
            return false;
        };
        // We were wrongly given up for dead, but the logs have not parted, so nothing is lost.
        let was_replaced = theirs.replaced == Some(self.term) && status.lineage == self.log.lineage;
        let unconfirmed = self.log.confirmed() + 1..=self.log.tip().tick + 1;
        if was_replaced && unconfirmed.contains(&theirs.first_tick) {
            return true;
        }
        // A claim made before the rival knew of our term may count our own people as its own.
        let is_informed = status.answering == Some(self.term.number);
        let Some((theirs, ours)) = theirs.claim.zip(self.claim(host, rival)) else {
            return false;
        };
        // Only those whom we hear for ourselves count, so a lone peer cannot boast its way in.
        let is_theirs = |peer: &&Peer| peer.is_live(&self.pulse) && peer.term() == rival.term();
        let people = theirs
            .people
            .min(self.peers.values().filter(is_theirs).count() as u8);
        is_informed
            && rival.is_mutual(&self.pulse)
            && Claim { people, ..theirs }.strength(rival.id) > ours.strength(self.id)
    }

    pub(super) fn reign(&self, host: &Host<G>, reader: &Peer) -> Reign {
        Reign {
            replaced: host.replaced,
            first_tick: host.first_tick,
            claim: self.claim(host, reader),
        }
    }

    fn claim(&self, host: &Host<G>, rival: &Peer) -> Option<Claim> {
        let pulse = &self.pulse;
        let is_new = host.replaced.is_some() && pulse.now_ms - host.since_ms < UNSURE_MS;
        let has_company = host.followers.keys().any(|&id| id != rival.id);
        if has_company && (is_new || pulse.woke_within(UNSURE_MS)) {
            return None;
        }

        let present_ms = f64::from(PRESENT_SECONDS) * 1000.0;
        let people = host.roster.people().filter(|(_, person)| {
            let is_here = match self.peers.get(&person.peer) {
                Some(peer) => peer.is_live(pulse) && peer.term() == Some(self.term),
                None if person.peer == self.id => {
                    (pulse.returned_ms).is_none_or(|ms| pulse.now_ms - ms > present_ms)
                }
                None => false,
            };
            let ticks_present = self.log.tip().tick.since(person.since);
            is_here && person.connected && ticks_present >= PRESENT_SECONDS * TICKS_PER_SECOND
        });
        let was_suspended = match rival.together_ms {
            Some(together_ms) => (pulse.woke_ms).is_some_and(|ms| ms + BACKLOG_MS > together_ms),
            // Pages stall as they load, so between strangers only a long absence counts.
            None => pulse.returned_ms.is_some_and(|ms| ms > rival.entered_ms),
        };
        Some(Claim {
            people: people.count() as u8,
            dedicated: self.profile.is_none(),
            was_suspended,
            match_under_way: self.match_under_way,
            entered_at_unix_ms: self.entered_at_unix_ms,
        })
    }
}
