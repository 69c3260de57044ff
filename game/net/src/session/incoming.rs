//! Passes each part of a packet to the part of the session that it is for.

use super::parts::Parts;
use crate::client::{Inbox, Outcome};
use crate::context::context;
use crate::election::{Next, Phase, Transition};
use crate::journal::Rejection;
use crate::mesh::Received;
use crate::mesh::channel::Arrival;
use crate::messages::Proposal;
use crate::role::RoleState;
use crate::wire::{Data, Downstream, Malformed, Upstream};
use crate::{Access, Departure, Game, LinkId, Notice, PeerId, Role, Term, Tick};

macro_rules! inbox {
    ($parts:ident) => {
        Inbox {
            me: &mut $parts.me,
            clock: &$parts.clock,
            replica: &mut $parts.replica,
            timeline: &mut $parts.timeline,
        }
    };
}

pub fn on_packet<G: Game>(
    parts: &mut Parts<G>,
    link: LinkId,
    bytes: &[u8],
) -> Result<(), Rejection> {
    match (parts.mesh).receive(link, bytes, parts.terms.current, &parts.clock)? {
        Received::Nothing => {}
        Received::Forwarded => parts.journal.counters.forwarded_packets += 1,
        Received::NewPeer => {
            parts.review_access();
            parts.mailboxes.forget_strangers(&parts.mesh);
        }
        Received::Mail(sender, mail) => parts.mailboxes.receive(context!(parts), sender, mail)?,
        Received::OtherVersion { ours_is_older } => {
            parts.journal.notify(Notice::OtherVersion {
                link,
                ours_is_older,
            });
            return Err(Rejection::OtherVersion);
        }
        // A hint that is out of place is no fault: rosters and clocks differ while they change.
        Received::Hints(sender, hints) => {
            for hint in hints
                .iter()
                .filter(|it| context!(parts).may_hint(sender, it.seat))
            {
                let through = hint.through_near(parts.timeline.clocks.local_tick());
                parts.timeline.store(hint.seat, through, &hint.run)?;
            }
        }
        Received::Data {
            sender,
            data,
            arrival,
            has_new_status,
        } => on_data(parts, sender, &data, arrival, has_new_status)?,
    }
    Ok(())
}

/// The term whose entries we accept.
fn followed_term<G: Game>(parts: &Parts<G>) -> Option<Term> {
    matches!(&parts.role, RoleState::Client(it) if !it.is_voter()).then_some(parts.terms.current)
}

fn on_data<G: Game>(
    parts: &mut Parts<G>,
    sender: PeerId,
    data: &Data,
    arrival: Arrival,
    has_new_status: bool,
) -> Result<(), Malformed> {
    if (parts.mesh.peer(sender)).is_none_or(|peer| peer.access != Access::Admitted) {
        return Ok(());
    }
    // A handover comes with the old term's last entries, and a new host's status with its
    // first, so the log is read on whichever side of the change it belongs.
    let followed = followed_term(parts);
    if let Some(downstream) = &data.downstream {
        on_downstream(parts, sender, downstream, arrival)?;
    }
    if let Some((entries, client)) = data.offer.as_ref().zip(parts.role.client())
        && client.elector.wants_offer(context!(parts), sender)
    {
        client.on_offer(entries, parts.terms.current, inbox!(parts))?;
    }
    // A candidate decides in `update`, once it has all the answers that came together.
    if has_new_status && parts.role.role() != Role::Candidate {
        parts.decide();
    }
    if let Some(downstream) = data
        .downstream
        .as_ref()
        .filter(|_| followed_term(parts) != followed)
    {
        on_downstream(parts, sender, downstream, arrival)?;
    }
    (data.upstream.as_ref()).map_or(Ok(()), |it| on_upstream(parts, sender, it, arrival))
}

fn on_downstream<G: Game>(
    parts: &mut Parts<G>,
    sender: PeerId,
    downstream: &Downstream,
    arrival: Arrival,
) -> Result<(), Malformed> {
    let is_ours = |term: Term| term.host == sender && term.number as u8 == downstream.term_low_bits;
    if !followed_term(parts).is_some_and(is_ours) {
        return Ok(());
    }
    if parts.role.role() == Role::Candidate {
        parts.change_role(Transition(
            Next::Phase(Phase::Following),
            "the host is back",
        ));
    }
    let (Some(client), Some(host)) = (parts.role.client(), parts.mesh.peer(sender)) else {
        return Ok(());
    };
    match client.on_downstream(downstream, arrival, host, inbox!(parts))? {
        Outcome::Unverified => return Ok(()),
        Outcome::Followed => {}
        Outcome::Installed { is_new_log } => {
            parts.journal.counters.keyframes_installed += 1;
            if is_new_log {
                // They were meant for the room that we have left, with a seat there or not.
                parts.messages.discard();
                let term = parts.terms.current;
                parts.terms.announce();
                parts.journal.notify(Notice::Joined { term });
            }
        }
    }
    parts.announce_host();
    downstream.checksum.inspect(|&it| on_checksum(parts, it));
    Ok(())
}

pub fn on_checksum<G: Game>(parts: &mut Parts<G>, checksum: (Tick, u32)) {
    #[cfg(feature = "simulation")]
    if parts.me.misbehaviour == Some(crate::Misbehaviour::IgnoreChecksums) {
        return;
    }
    if (parts.role.client()).is_some_and(|it| it.on_checksum(checksum, &mut parts.replica)) {
        parts.journal.counters.desyncs += 1;
        if parts.replica.count_repair(parts.clock.now_ms) {
            parts.journal.notify(Notice::Desync { tick: checksum.0 });
        } else {
            parts.journal.notify(Notice::TooManyRepairs);
            parts.stop(Departure::Closing, "our state keeps drifting");
        }
    }
}

/// A candidate keeps its voters' inputs too, to fill the gap with.
fn on_upstream<G: Game>(
    parts: &mut Parts<G>,
    sender: PeerId,
    upstream: &Upstream,
    arrival: Arrival,
) -> Result<(), Malformed> {
    let roster = match &parts.role {
        RoleState::Host(host) => &host.admission.roster,
        _ if parts.role.role() == Role::Candidate => parts.replica.log.roster(),
        _ => return Ok(()),
    };
    if upstream.term_low_bits != parts.terms.own_number as u8 {
        return Ok(());
    }
    let proposal = (upstream.proposal.as_deref().map(Proposal::read)).transpose()?;
    let inputs_through = match &upstream.inputs {
        Some(inputs) => (parts.timeline).store_upstream(roster.seats_of(sender), inputs)?,
        None => None,
    };
    if let Some(host) = parts.role.host().filter(|_| arrival.is_newest) {
        host.on_upstream(context!(parts), sender, upstream, proposal, inputs_through);
    }
    Ok(())
}
