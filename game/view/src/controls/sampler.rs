//! Makes the rules' input from what the hands are doing.

use moonspire_sim::{
    Action, Button, Fighter, Input, Phase, Seat, State, Stick, StickQuantiser, facing_of,
};

use super::aim::Lure;
use super::hands::Hands;
use super::lock::{Lock, Order};
use super::{Fingers, Verb, aim};
use crate::camera::sword_to_fetch;

/// The length of a push that the rules take for a walk.
const WALKING_PUSH: f32 = 0.4;

pub(super) struct Situation<'a> {
    /// The last tick played. The input is for the ones after it.
    pub tick: u32,
    pub state: &'a State,
    pub seat: Option<Seat>,
    pub camera_yaw: f32,
    pub auto_lock: bool,
    pub in_control: bool,
}

#[derive(Debug, Default)]
pub(super) struct Sampler {
    pub lock: Lock,
    tick: u32,
    /// The quantiser must see each tick once, but a tick is sampled many times before it is played.
    /// So each sample redoes the draft from the last tick's, and a played tick keeps its draft.
    played: StickQuantiser,
    draft: StickQuantiser,
}

impl Sampler {
    pub fn sample(
        &mut self,
        input: &mut Input,
        hands: &mut Hands,
        fingers: &mut Fingers,
        situation: &Situation,
    ) {
        let Situation {
            tick, state, seat, ..
        } = *situation;
        let ticks = std::mem::replace(&mut self.tick, tick)
            .abs_diff(tick)
            .min(60);
        if ticks > 0 {
            self.played = self.draft.clone();
            hands.age(ticks);
            fingers.age(ticks, hands);
        }
        let (presses, picked) = (hands.take_presses(), hands.picked.take());
        if situation.in_control {
            for verb in presses {
                self.press(verb, input, situation);
            }
            if let Some(picked) = picked {
                self.lock.obey(Order::Pick(picked), state, seat);
            }
        }
        self.lock.update(state, seat, situation.auto_lock);
        input.target = self.lock.target;

        let fighter = seat.and_then(|seat| state.fighter(seat));
        let lure = fighter.and_then(|fighter| lure(state, fighter, input.target));
        let push = aim::in_the_world(hands.push(fingers), situation.camera_yaw, lure);
        let most = if hands.holds(Verb::Walk) {
            WALKING_PUSH
        } else {
            1.0
        };
        self.draft = self.played.clone();
        input.stick = self.draft.quantise(push.clamp_length_max(most));
        if !situation.in_control {
            input.stick = Stick::STILL;
            hands.keeps_guard = input.throw_held;
        }
        hands.keeps_guard &= seat.is_some_and(|seat| letting_go_may_throw(state, seat));
        let holds_throw = hands.holds(Verb::Throw) || fingers.hold(Verb::Throw);
        input.throw_held = hands.keeps_guard || (holds_throw && situation.in_control);
    }

    fn press(&mut self, verb: Verb, input: &mut Input, situation: &Situation) {
        match verb {
            Verb::Sweep => input.press(Button::Side),
            Verb::Leap => input.press(Button::Vertical),
            Verb::Roll => input.press(Button::Roll),
            Verb::Throw => input.press(Button::Throw),
            Verb::Lock => self
                .lock
                .obey(Order::Toggle, situation.state, situation.seat),
            Verb::NextTarget => self.lock.obey(Order::Next, situation.state, situation.seat),
            _ => {}
        }
    }
}

/// The rules keep a held throw until the fighter can act. So only one who has had the hold, and is
/// free to act with the sword down, is sure not to throw.
fn letting_go_may_throw(state: &State, seat: Seat) -> bool {
    let (Some(player), Some(fighter)) = (state.player(seat), state.fighter(seat)) else {
        return false;
    };
    let is_free = fighter.can_act() && state.phase != Phase::Countdown;
    !(player.input.throw_held && is_free) || fighter.action == Action::Guarding
}

fn lure(state: &State, fighter: &Fighter, target: Option<Seat>) -> Option<Lure> {
    let toward = |place| facing_of(place - fighter.position);
    match sword_to_fetch(state, fighter) {
        Some(sword) => Some(Lure::Sword(toward(sword))),
        None => Some(Lure::Target(toward(state.fighter(target?)?.position))),
    }
}
