//! A Moonspire peer: Bevy plugins without a window.
//!
//! Every peer is the same app. Its server systems run while it hosts, and its client systems while
//! it has a player. It reads no clock and draws nothing: whoever owns the app calls [`tick`].

mod client;
mod confirmed;
// No part of a peer. It is here because it needs the rollback's private schedules, and the two
// benchmarks that use it, in the wasm module and in the lab, share no other crate.
#[doc(hidden)]
pub mod drill;
pub mod game;
pub mod recording;
mod rollback;
mod rules;
mod server;
mod sync_test;
pub mod transport;

use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use moonspire_net::{Config, Notice, Role, Secret};
use moonspire_sim::State;

pub use client::LocalInput;
pub use confirmed::{Checksums, Confirmed, FrameConfirmed, StateInstalled};
pub use rollback::Snapshots;
pub use rules::Predicted;
pub use sync_test::{Mismatch, SyncTest, SyncTestRun};

use game::{Profile, Session};

/// Moves the match and its packets on. It runs apart from frames, as often as the owner likes.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeerTick;

/// The order of [`PeerTick`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PeerSet {
    Receive,
    /// Where [`LocalInput`] is written.
    Input,
    Simulate,
    Send,
}

/// This peer's side of the protocol.
#[derive(Resource, Deref, DerefMut)]
pub struct Net(Session);

/// The time of the latest [`tick`].
#[derive(Resource, Clone, Copy, Debug, Deref)]
pub struct Now(pub Duration);

/// Triggered for each thing that the protocol has to tell.
#[derive(Event, Clone, Debug, Deref)]
pub struct Noticed(pub Notice);

pub struct PeerPlugin {
    /// `None` makes a dedicated host.
    pub player: Option<Profile>,
    /// Reclaims a seat after a reload.
    pub kept_secret: Option<Secret>,
    /// The source of the peer's id, its secrets and its first state's seed.
    pub entropy: [u8; 32],
    pub entered_at_unix_ms: u64,
    /// On the clock that [`tick`] will be given.
    pub now: Duration,
}

impl PeerPlugin {
    /// A peer with the system's own randomness, which enters its room now.
    pub fn new(player: Option<Profile>, now: Duration) -> Result<Self, getrandom::Error> {
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy)?;
        let since_epoch = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH);
        Ok(Self {
            player,
            kept_secret: None,
            entropy,
            entered_at_unix_ms: since_epoch.unwrap_or_default().as_millis() as u64,
            now,
        })
    }
}

impl Plugin for PeerPlugin {
    fn build(&self, app: &mut App) {
        let config = Config {
            entropy: self.entropy,
            player: self.player.clone(),
            kept_secret: self.kept_secret,
            entered_at_unix_ms: self.entered_at_unix_ms,
        };
        let session = Session::new(config, self.now);
        // The id is public, unlike the entropy, and a seed ends up in replays.
        let seed = session.id().0;
        app.insert_resource(Net(session))
            .insert_resource(Now(self.now))
            .init_resource::<LocalInput>()
            .insert_resource(Predicted::new(State::new(seed)));

        use PeerSet::*;
        app.edit_schedule(PeerTick, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
            schedule.configure_sets((Receive, Input, Simulate, Send).chain());
        });
        app.add_plugins((
            transport::plugin,
            rollback::plugin,
            confirmed::plugin,
            sync_test::plugin,
            recording::plugin,
        ));
        app.add_systems(
            PeerTick,
            (
                server::play_bots.run_if(|net: Res<Net>| net.role() == Role::Host),
                client::play.run_if(|net: Res<Net>| net.seat().is_some()),
                client::choose_timeline,
                rollback::simulate,
                announce,
            )
                .chain()
                .in_set(Simulate),
        );
    }
}

/// Moves the peer on to `now`, on a clock that never goes back and never stops.
pub fn tick(world: &mut World, now: Duration) {
    let mut latest = world.resource_mut::<Now>();
    latest.0 = latest.0.max(now);
    world.run_schedule(PeerTick);
}

fn announce(mut net: ResMut<Net>, mut commands: Commands) {
    while let Some(notice) = net.poll_notice() {
        commands.trigger(Noticed(notice));
    }
}
