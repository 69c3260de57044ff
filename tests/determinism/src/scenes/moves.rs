//! Two people try every move on each other.

use std::f32::consts::PI;

use moonspire_replay::Replay;
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Action, AttackKind, Button, Command, EventKind, Gait, Seat, State, Stick};

use super::{ONE, Scene, TWO};

const CLOSE_M: f32 = 2.0;

pub fn footwork() -> Replay {
    let mut scene = Scene::new(1);
    scene.face_off(6.0);
    for locked in [true, false] {
        scene.input(ONE).target = locked.then_some(TWO);
        for (direction, gait) in [
            (8, Gait::Walk),
            (5, Gait::Run),
            (21, Gait::Run),
            (0, Gait::Still),
        ] {
            scene.input(ONE).stick = Stick::from_parts(direction, gait);
            scene.wait(30);
        }
    }
    for attack in AttackKind::ALL {
        scene.input(ONE).press(attack);
        scene.settle();
    }
    // Through a pot, and on over the edge.
    let pot = scene
        .state()
        .pots
        .iter()
        .flatten()
        .map(|pot| pot.position)
        .max_by(|a, b| a.length().total_cmp(&b.length()));
    let pot = pot.unwrap_or(Vec3::Z);
    scene.place(ONE, pot * 0.85, moonspire_sim::facing_of(pot));
    scene.input(ONE).stick = Stick::new(pot, Gait::Run);
    scene.until(|state| {
        saw(state, |event| matches!(event, EventKind::Spawn { .. }))
            && state
                .fighter(ONE)
                .is_some_and(|one| one.position.distance(pot) > 4.0)
    });
    scene.recording.replay()
}

pub fn attacks() -> Replay {
    let mut scene = Scene::new(2);
    for attack in AttackKind::ALL {
        scene.face_off(CLOSE_M);
        scene.input(ONE).press(attack);
        scene.input(TWO).press(attack.beats());
        scene.until(saw_hit);
    }
    scene.until(|state| matches!(action(state, TWO), Some(Action::Down { .. })));
    scene.input(TWO).press(Button::Side);
    scene.settle();

    // Too late for a clash.
    scene.face_off(CLOSE_M);
    scene.input(ONE).press(Button::Side);
    scene.wait(u32::from(scene.state().tuning.clash.window_ticks) + 3);
    scene.input(TWO).press(Button::Side);
    scene.until(saw_hit);

    // A sweep at nobody, punished from behind, and then the killing blow.
    scene.face_off(CLOSE_M);
    scene.place(TWO, Vec3::Z, 0.0);
    scene.input(TWO).target = None;
    scene.input(TWO).press(Button::Side);
    scene.wait(u32::from(scene.state().tuning.side.active.last) / 2 + 2);
    scene.input(ONE).press(Button::Side);
    scene.until(saw_hit);
    scene.settle();
    scene.approach(ONE, |state| Some(state.fighter(TWO)?.position), CLOSE_M);
    scene.input(ONE).press(Button::Vertical);
    scene.until(|state| matches!(action(state, TWO), Some(Action::Dead { .. })));

    scene.face_off(CLOSE_M);
    scene.input(ONE).press(Button::Side);
    scene.input(TWO).press(Button::Side);
    scene.settle();
    scene.input(ONE).press(Button::Roll);
    scene.settle();
    let sword = |state: &State| {
        state
            .swords
            .iter()
            .flatten()
            .next()
            .map(|sword| sword.body.position)
            .filter(|_| state.fighter(ONE).is_some_and(|one| !one.armed))
    };
    scene.approach(ONE, sword, 0.0);
    scene.recording.replay()
}

pub fn throws() -> Replay {
    let mut scene = Scene::new(3);
    scene.face_off(7.0);
    scene.throw();
    scene.until(saw_hit);

    scene.face_off(7.0);
    scene.input(TWO).press(Button::Throw);
    scene.input(TWO).throw_held = true;
    scene.throw();
    scene.until(|state| saw(state, |event| matches!(event, EventKind::Block { .. })));
    scene.settle();

    // Out to sea, between two pillars.
    scene.face_off(7.0);
    let [one, other] = [0, 1].map(moonspire_sim::Arena::pillar);
    scene.place(
        ONE,
        (one + other) * 0.45,
        moonspire_sim::facing_of(one + other),
    );
    scene.input(ONE).target = None;
    scene.throw();
    scene.until(|state| saw(state, |event| event == EventKind::SwordReturned));
    scene.until(|state| {
        state
            .swords
            .iter()
            .flatten()
            .all(|sword| sword.body.is_at_rest())
    });
    scene.recording.replay()
}

impl Scene {
    fn place(&mut self, seat: Seat, spot: Vec3, facing: f32) {
        self.command(
            ONE,
            Command::Place {
                seat,
                x: spot.x,
                z: spot.z,
                facing,
            },
        );
    }

    /// Both afresh, locked on to each other.
    fn face_off(&mut self, apart_m: f32) {
        for (seat, other, side, facing) in [(ONE, TWO, -0.5, 0.0), (TWO, ONE, 0.5, PI)] {
            *self.input(seat) = self.input(seat).neutral();
            self.input(seat).target = Some(other);
            self.place(seat, Vec3::Z * side * apart_m, facing);
        }
        self.settle();
    }

    /// Waits until nobody is busy or safe from hits.
    fn settle(&mut self) {
        self.until(|state| {
            (state.living_fighters()).all(|(_, fighter)| {
                matches!(fighter.action, Action::Free | Action::Guarding)
                    && fighter.protected_ticks == 0
            })
        });
    }

    fn throw(&mut self) {
        self.input(ONE).press(Button::Throw);
        self.input(ONE).throw_held = true;
        self.wait(u32::from(self.state().tuning.throw.raise_ticks) + 5);
        self.input(ONE).throw_held = false;
    }

    /// Runs until the goal is near, or is gone.
    fn approach(&mut self, seat: Seat, goal: impl Fn(&State) -> Option<Vec3>, near_m: f32) {
        for _ in 0..200 {
            let way = goal(self.state())
                .zip(self.state().fighter(seat))
                .map(|(goal, fighter)| goal - fighter.position);
            let Some(way) = way.filter(|way| way.length() > near_m) else {
                break;
            };
            self.input(seat).stick = Stick::new(way, Gait::Run);
            self.wait(3);
        }
        self.input(seat).stick = Stick::STILL;
    }
}

fn action(state: &State, seat: Seat) -> Option<Action> {
    Some(state.fighter(seat)?.action)
}

fn saw(state: &State, is_it: impl Fn(EventKind) -> bool) -> bool {
    state.new_events().any(|event| is_it(event.kind))
}

fn saw_hit(state: &State) -> bool {
    saw(state, |event| matches!(event, EventKind::Hit { .. }))
}
