//! Replacing a host that has fallen silent.

use super::{Part, Session};
use crate::peer::Peer;
use crate::status::{Stance, Tip};
use crate::timing::SILENCE_MS;
use crate::wire::{Entries, Malformed};
use crate::{Game, PeerId, Term};

/// How long a candidate waits for a live peer's answer, and each successor for the one before it.
const ANSWER_MS: f64 = 300.0;
/// After being refused.
const BACKOFF_MS: f64 = 500.0;
/// A host whose term began this little before the end of our log was elected in our host's place.
/// One whose term began earlier is the other side of a split.
const HEIR_TICKS: u32 = 120;
/// No honest peer gets this many terms ahead of its kin.
const MAX_TERM_JUMP: u32 = 1 << 20;

enum Answer {
    Promise(Tip),
    Refusal,
    /// It is content with another host than the one that we would replace.
    Abstention,
    Awaited,
}

impl<G: Game> Session<G> {
    /// For a follower who no longer hears its host.
    pub(super) fn seek_host(&mut self) {
        if self.follow_heir() || self.answer_best_bid(self.term) {
            return;
        }
        let turn_ms = SILENCE_MS + ANSWER_MS * self.successors_before_us() as f64;
        if self.host_silence_ms() >= turn_ms && self.pulse.awake_ms >= self.uplink.backoff_until_ms
        {
            self.stand();
        }
    }

    fn successors_before_us(&self) -> usize {
        let roster = self.log.roster();
        let place = |id: PeerId| {
            let mut seats = roster.succession.iter();
            let place = seats.position(|&seat| roster.seat_of(id) == Some(seat));
            (place.unwrap_or(usize::MAX), id)
        };
        let is_before_us = |peer: &&Peer| {
            let is_orphan = peer.term() == Some(self.term) && peer.id != self.term.host;
            is_orphan && place(peer.id) < place(self.id)
        };
        self.kin().filter(is_before_us).count()
    }

    /// Follows whoever was elected while we were not listening.
    fn follow_heir(&mut self) -> bool {
        let tip = self.log.tip();
        let heirs = self.kin().filter_map(|peer| {
            let Stance::Hosting { reign, .. } = peer.stance()? else {
                return None;
            };
            let term = peer.term()?;
            let is_heir = term > tip.term && reign?.first_tick + HEIR_TICKS >= tip.tick;
            (is_heir && term != self.term && peer.is_mutual(&self.pulse)).then_some(term)
        });
        let heir = heirs.max();
        heir.inspect(|&term| self.follow(term)).is_some()
    }

    /// Keeps our next bid above all of our kin's.
    pub(super) fn note_terms(&mut self) {
        let most = self.highest_term_number.saturating_add(MAX_TERM_JUMP);
        let numbers = self
            .kin()
            .filter_map(|peer| Some(peer.term()?.number.max(peer.status?.own_term_number)));
        let highest = numbers.filter(|&number| number <= most).max();
        self.highest_term_number = self.highest_term_number.max(highest.unwrap_or(0));
    }

    /// Promises, or outbids, the highest candidate above `floor`.
    fn answer_best_bid(&mut self, floor: Term) -> bool {
        let bids = self.kin().filter_map(|peer| match peer.stance()? {
            Stance::Standing { tip, .. } => Some((peer.term()?, tip)),
            _ => None,
        });
        let is_noted = |bid: Term| bid.number <= self.highest_term_number;
        let best = bids.filter(|&(bid, _)| bid > floor && is_noted(bid)).max();
        match best {
            Some((_, tip)) if self.must_outbid(tip) => self.stand(),
            Some((bid, _)) => self.take_part(Part::Voter { bid }),
            None => {}
        }
        best.is_some()
    }

    /// A better log that extends the candidate's is sent to it. Any other has to stand itself.
    fn must_outbid(&self, candidate: Tip) -> bool {
        self.log.tip() > candidate && !self.log.contains(candidate)
    }

    fn stand(&mut self) {
        self.highest_term_number = self.highest_term_number.saturating_add(1);
        self.own_term_number = self.highest_term_number;
        self.take_part(Part::Candidate {
            bid: Term {
                number: self.highest_term_number,
                host: self.id,
            },
            since_ms: self.pulse.awake_ms,
        });
    }

    pub(super) fn steer_voter(&mut self, bid: Term) {
        let candidate = (self.peers.get(&bid.host))
            .filter(|peer| peer.is_live(&self.pulse) && peer.term() == Some(bid));
        match candidate.and_then(Peer::stance) {
            Some(Stance::Hosting { .. }) => self.follow(bid),
            Some(Stance::Standing { tip, .. }) if self.must_outbid(tip) => self.stand(),
            Some(Stance::Standing { .. }) => drop(self.answer_best_bid(bid)),
            // It withdrew or died, and the successors after it take their turns afresh.
            _ => {
                self.take_part(Part::Follower);
                self.uplink.heard_ms = self.pulse.awake_ms - SILENCE_MS;
            }
        }
    }

    pub(super) fn steer_candidate(&mut self, bid: Term, since_ms: f64) {
        if self.heed_host() || self.follow_heir() || self.answer_best_bid(bid) {
            return;
        }
        let waited_ms = self.pulse.awake_ms - since_ms;
        let (mut is_refused, mut must_wait) = (false, false);
        for peer in self.kin() {
            let patience_ms = ANSWER_MS.max(2.0 * peer.ping_ms());
            match self.answer_of(peer, bid) {
                Answer::Refusal => is_refused = true,
                // A voter that never sends what it says it has must not hold the room up for ever.
                Answer::Promise(tip) if self.must_adopt(tip) => {
                    must_wait |= waited_ms < 10.0 * patience_ms;
                }
                Answer::Awaited => must_wait |= waited_ms < patience_ms,
                Answer::Promise(_) | Answer::Abstention => {}
            }
        }
        if is_refused {
            self.take_part(Part::Follower);
            self.uplink.backoff_until_ms = self.pulse.awake_ms + BACKOFF_MS;
        } else if !must_wait {
            #[cfg(feature = "simulation")]
            self.note_victory(bid);
            self.become_host(bid);
        }
    }

    fn must_adopt(&self, tip: Tip) -> bool {
        #[cfg(feature = "simulation")]
        if self.probe.ignores_better_logs {
            return false;
        }
        tip > self.log.tip()
    }

    fn answer_of(&self, peer: &Peer, bid: Term) -> Answer {
        let answered = |status: &crate::status::Status| status.answering == Some(bid.number);
        match peer.status.filter(answered).map(|status| status.stance) {
            Some(Stance::Promised { term, tip }) if term == bid => Answer::Promise(tip),
            Some(Stance::Promised { term, .. }) if term > bid => Answer::Refusal,
            Some(
                Stance::Hosting { .. }
                | Stance::Following {
                    hears_host: true, ..
                },
            ) => match peer.term() == Some(self.term) {
                true => Answer::Refusal,
                false => Answer::Abstention,
            },
            _ => Answer::Awaited,
        }
    }

    pub(super) fn offer_for(&self, to: PeerId) -> Option<Entries> {
        let Part::Voter { bid } = self.part else {
            return None;
        };
        match self.peers.get(&to).filter(|_| to == bid.host)?.stance()? {
            Stance::Standing { tip, .. } if tip < self.log.tip() => {
                self.log.entries_after(tip.tick, true)
            }
            _ => None,
        }
    }

    pub(super) fn on_offer(&mut self, sender: PeerId, entries: &Entries) -> Result<(), Malformed> {
        if let Part::Candidate { bid, .. } = self.part
            && let Answer::Promise(tip) = self.answer_of(&self.peers[&sender], bid)
            && self.must_adopt(tip)
        {
            entries.anchor.ok_or(Malformed)?;
            self.graft(entries)?;
            // What we adopted need not be our old host's.
            self.uplink.verified &= self.log.tip().term <= self.term;
        }
        Ok(())
    }

    #[cfg(feature = "simulation")]
    fn note_victory(&mut self, term: Term) {
        let answers = self.kin().map(|peer| (peer.id, self.answer_of(peer, term)));
        let votes = answers
            .chain([(self.id, Answer::Promise(self.log.tip()))])
            .filter_map(|(voter, answer)| match answer {
                Answer::Promise(tip) => Some(super::probe::Vote {
                    voter,
                    last_term: tip.term,
                    last_tick: tip.tick,
                }),
                _ => None,
            });
        let votes = votes.collect();
        self.probe.won = Some(super::probe::Election { term, votes });
    }
}
