//! Makes the rules' input from the state of the controls.

use moonspire_sim::glam::Vec2;
use moonspire_sim::{
    Action, Button, Fighter, Input, Phase, Seat, State, Stick, StickQuantiser, facing_of,
};

use crate::actions::ActionState;
use crate::aim::{self, AimAssist, sword_to_fetch};
use crate::bindings::Verb;
use crate::lock::{Lock, LockCommand, living};
use crate::touch::TouchState;

/// The length of a push that the rules take for a walk.
const WALKING_PUSH: f32 = 0.4;
/// A longer gap between samples, as after a seek, counts as this.
const LONGEST_GAP_TICKS: u32 = 60;

#[derive(Clone, Copy)]
pub struct SampleContext<'a> {
    /// The last tick played. The input is for the ones after it.
    pub tick: u32,
    pub state: &'a State,
    pub seat: Option<Seat>,
    pub in_replay: bool,
    pub camera_yaw: f32,
    /// Whether the camera goes behind this player's fighter, and turns with it.
    pub camera_follows: bool,
    /// Who is drawn at a point of the screen.
    pub fighter_at: &'a dyn Fn(Vec2) -> Option<Seat>,
    pub auto_lock: bool,
    pub in_control: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Sampler {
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
        actions: &mut ActionState,
        touches: &mut TouchState,
        context: &SampleContext,
    ) {
        let (tick, state, seat) = (context.tick, context.state, context.seat);
        let ticks = std::mem::replace(&mut self.tick, tick)
            .abs_diff(tick)
            .min(LONGEST_GAP_TICKS);
        if ticks > 0 {
            self.played = self.draft.clone();
            actions.age(ticks);
            touches.age(ticks, actions);
        }
        let (presses, tapped) = (actions.take_presses(), actions.tapped.take());
        if context.in_control {
            for verb in presses {
                self.press(verb, input, context);
            }
            if let Some(picked) = tapped.and_then(context.fighter_at) {
                self.lock.apply(LockCommand::Pick(picked), state, seat);
            }
        }
        self.lock.update(state, seat, context.auto_lock);
        input.target = self.lock.target;

        let fighter = seat.and_then(|seat| living(state, seat));
        let assist = fighter.and_then(|fighter| assist(state, fighter, input.target));
        let follows = context.camera_follows && fighter.is_some();
        let push = actions.push(touches.push());
        let push = aim::in_the_world(push, context.camera_yaw, follows, assist);
        let walks = actions.holds(Verb::Walk);
        let most = if walks { WALKING_PUSH } else { 1.0 };
        self.draft = self.played.clone();
        input.stick = self.draft.quantise(push.clamp_length_max(most));
        if !context.in_control {
            input.stick = Stick::STILL;
            actions.keeps_guard = input.throw_held;
        }
        actions.keeps_guard &= seat.is_some_and(|seat| letting_go_may_throw(state, seat));
        let holds_throw = actions.holds(Verb::Throw) || touches.holds(Verb::Throw);
        input.throw_held = actions.keeps_guard || (holds_throw && context.in_control);
    }

    fn press(&mut self, verb: Verb, input: &mut Input, context: &SampleContext) {
        let (state, seat) = (context.state, context.seat);
        match verb {
            Verb::Sweep => input.press(Button::Side),
            Verb::Leap => input.press(Button::Vertical),
            Verb::Roll => input.press(Button::Roll),
            Verb::Throw => input.press(Button::Throw),
            Verb::Lock => self.lock.apply(LockCommand::Toggle, state, seat),
            Verb::NextTarget => self.lock.apply(LockCommand::Next, state, seat),
            _ => {}
        }
    }
}

/// The rules keep a held throw until the fighter can act. So a release is safe only once the rules
/// have seen the hold, and the fighter is free to act and has not raised the sword.
fn letting_go_may_throw(state: &State, seat: Seat) -> bool {
    let (Some(player), Some(fighter)) = (state.player(seat), state.fighter(seat)) else {
        return false;
    };
    let is_free = fighter.can_act() && state.phase != Phase::Countdown;
    !(player.input.throw_held && is_free) || fighter.action == Action::Guarding
}

fn assist(state: &State, fighter: &Fighter, target: Option<Seat>) -> Option<AimAssist> {
    let toward = |place| facing_of(place - fighter.position);
    match sword_to_fetch(state, fighter) {
        Some(sword) => Some(AimAssist::Sword(toward(sword))),
        None => Some(AimAssist::Target(toward(state.fighter(target?)?.position))),
    }
}
