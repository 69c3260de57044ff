//! The part of the match that no rollback will change.

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;

use bevy::prelude::*;
use moonspire_net::Tick;
use moonspire_sim::{Frame, State, TICKS_PER_SECOND};

use crate::Predicted;

const KEPT_CHECKSUMS: usize = 64;

/// The state after the last confirmed entry of the log.
#[derive(Resource, Clone, Debug)]
pub struct Confirmed(Arc<State>);

impl Confirmed {
    pub fn shared(&self) -> Arc<State> {
        self.0.clone()
    }
}

impl Deref for Confirmed {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

/// Triggered for each entry of the log, in order. [`Confirmed`] is then the state after it.
#[derive(Event, Clone, Debug)]
pub struct FrameConfirmed {
    pub frame: Frame,
}

/// Triggered for the first state and for each keyframe, which [`Confirmed`] then holds.
#[derive(Event, Clone, Copy, Debug)]
pub struct StateInstalled;

/// The confirmed state's checksum once a second, for the last minute or so of the present log.
#[derive(Resource, Default, Deref)]
pub struct Checksums(VecDeque<(Tick, u64)>);

pub(crate) fn plugin(app: &mut App) {
    let first = Confirmed(app.world().resource::<Predicted>().0.clone());
    app.insert_resource(first).init_resource::<Checksums>();
}

/// Takes the predicted state as the start of a new log.
pub(crate) fn install(world: &mut World) {
    let state = world.resource::<Predicted>().0.clone();
    world.insert_resource(Confirmed(state));
    world.resource_mut::<Checksums>().0.clear();
    world.trigger(StateInstalled);
    world.flush();
}

pub(crate) fn confirm(world: &mut World, tick: Tick, state: Arc<State>, frame: Frame) {
    if tick.0.is_multiple_of(TICKS_PER_SECOND) {
        let checksums = &mut world.resource_mut::<Checksums>().0;
        if checksums.len() == KEPT_CHECKSUMS {
            checksums.pop_front();
        }
        checksums.push_back((tick, state.checksum()));
    }
    world.insert_resource(Confirmed(state));
    world.trigger(FrameConfirmed { frame });
    world.flush();
}
