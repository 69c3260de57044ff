//! Who should host after us, and when. It reads the host, and changes nothing.

use super::Host;
use super::follower::Follower;
use crate::context::Context;
use crate::mesh::peer::Peer;
use crate::wire::Fitness;
use crate::{Game, PeerId};
use std::cmp::Reverse;

/// Keeps two poor hosts from tossing the match back and forth.
const SHORTEST_TERM_MS: f64 = 500.0;

/// Those who could take over now, the best first. Equals keep their places.
pub fn successors<'a, G: Game>(host: &Host<G>, cx: &Context<'a, G>) -> Vec<&'a Peer> {
    let roster = &host.admission.roster;
    let is_in_step = |follower: &Follower<G>| follower.verified && follower.keyframe.is_none();
    let is_ready = |peer: &&Peer| {
        let may_host = roster.seat_of(peer.id).is_some() || cx.is_trusted_server(peer);
        may_host && host.followers.get(&peer.id).is_some_and(is_in_step) && cx.is_in_our_term(peer)
    };
    let mut peers: Vec<_> = cx.replicas().filter(is_ready).collect();
    peers.sort_by_cached_key(|peer| {
        (
            Reverse(credited_fitness(host, cx, peer)),
            host.placement.is_outdone(peer.id),
            roster.place_in_succession(peer.id),
        )
    });
    peers
}

/// A client's fitness, less what it cannot show. It can reach no more peers than we do,
/// and is a dedicated host only if it has no seat and is trusted.
fn credited_fitness<G: Game>(host: &Host<G>, cx: &Context<G>, peer: &Peer) -> Fitness {
    let claimed = peer.fitness();
    let links = claimed.links.min(cx.fitness().links);
    Fitness {
        dedicated: claimed.dedicated
            && host.admission.roster.seat_of(peer.id).is_none()
            && cx.is_trusted_server(peer),
        links,
        direct_links: claimed.direct_links.min(links),
        ..claimed
    }
}

/// A dedicated host keeps a room that it was given, and not one whose players only stalled.
fn is_uninvited<G: Game>(host: &Host<G>, cx: &Context<G>) -> bool {
    cx.me.is_dedicated() && host.was_elected && !cx.room().is_server(cx.me.person)
}

pub fn may_hand_over<G: Game>(host: &Host<G>, cx: &Context<G>) -> bool {
    (!cx.me.is_dedicated() || is_uninvited(host, cx))
        && cx.clock.now_ms - host.since_ms >= SHORTEST_TERM_MS
}

/// Who would host better than we do, and why.
pub fn better_host<G: Game>(host: &Host<G>, cx: &Context<G>) -> Option<(PeerId, &'static str)> {
    let credited = |peer: &Peer| (peer.id, credited_fitness(host, cx, peer));
    let successors: Vec<_> = successors(host, cx).into_iter().map(credited).collect();
    let &(id, fitness) = successors.first()?;
    let cause = if fitness.dedicated {
        "a dedicated host has come"
    } else if is_uninvited(host, cx) {
        "nobody asked us to host"
    } else if fitness.visible && !cx.me.visible {
        "our page is hidden"
    } else if fitness.visible && fitness.steady && cx.clock.is_slow() {
        "our page keeps hitching"
    } else {
        let links = cx.fitness().links;
        let fit =
            (successors.iter()).filter(|(_, it)| it.visible && it.steady && it.links >= links);
        let better_placed = host.placement.better_host(cx, fit.map(|it| it.0));
        let id = better_placed.filter(|_| cx.seen.is_calm)?;
        return Some((id, "another player is better placed"));
    };
    Some((id, cause))
}
