//! Whom the player is locked on to, or watching.

use moonspire_sim::{Fighter, Phase, Seat, State};

/// The lock moves by itself only to someone nearer by both of these, so that it does not flicker.
const NEARER_SHARE: f32 = 0.6;
const NEARER_BY_M: f32 = 1.5;
/// Someone who is down cannot be hit, and so counts as this much further off.
const DOWN_FURTHER_M: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LockMode {
    /// Whatever the setting says.
    #[default]
    FromSetting,
    Nearest,
    Chosen(Seat),
    Released,
}

/// What the player asked of the lock.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LockCommand {
    Toggle,
    Next,
    Pick(Seat),
}

#[derive(Debug, Default)]
pub(crate) struct Lock {
    mode: LockMode,
    pub target: Option<Seat>,
    /// While the player has no living fighter, the same controls choose whom the camera follows.
    pub watched: Option<Seat>,
    counting_down: bool,
}

pub(crate) fn living(state: &State, seat: Seat) -> Option<&Fighter> {
    state.fighter(seat).filter(|fighter| fighter.alive)
}

/// The living, in seat order, starting after `seat` and going round.
fn living_after(state: &State, seat: Option<Seat>) -> impl Iterator<Item = Seat> {
    let first = seat.map_or(0, |seat| seat.index() + 1);
    let round = Seat::ALL
        .into_iter()
        .cycle()
        .skip(first)
        .take(Seat::ALL.len());
    round.filter(|&seat| living(state, seat).is_some())
}

impl Lock {
    pub fn apply(&mut self, command: LockCommand, state: &State, own: Option<Seat>) {
        let Some(own) = own.filter(|&own| living(state, own).is_some()) else {
            let next = living_after(state, self.watched).next();
            self.watched = match command {
                LockCommand::Toggle => next.filter(|_| self.watched.is_none()),
                LockCommand::Next => next.filter(|&next| Some(next) > self.watched),
                LockCommand::Pick(seat) => Some(seat).filter(|_| self.watched != Some(seat)),
            };
            return;
        };
        self.mode = match (command, self.target) {
            (LockCommand::Toggle | LockCommand::Next, None) => LockMode::Nearest,
            (LockCommand::Toggle, Some(_)) => LockMode::Released,
            (LockCommand::Next, target) => {
                let next = living_after(state, target).find(|&seat| state.is_target(own, seat));
                next.map_or(LockMode::Nearest, LockMode::Chosen)
            }
            (LockCommand::Pick(seat), target) if seat == own || Some(seat) == target => {
                LockMode::Released
            }
            (LockCommand::Pick(seat), _) if state.is_target(own, seat) => LockMode::Chosen(seat),
            (LockCommand::Pick(_), _) => self.mode,
        };
    }

    pub fn update(&mut self, state: &State, own: Option<Seat>, auto_lock: bool) {
        let counting_down = state.phase == Phase::Countdown;
        // Each round starts from the setting, so that a stray key does not spoil the whole match.
        if counting_down && !self.counting_down {
            self.mode = LockMode::FromSetting;
        }
        self.counting_down = counting_down;
        self.watched = self.watched.filter(|&seat| living(state, seat).is_some());
        let Some((own, fighter)) = own.and_then(|own| Some((own, living(state, own)?))) else {
            (self.mode, self.target) = (LockMode::FromSetting, None);
            return;
        };
        self.watched = None;
        self.target = match self.mode {
            LockMode::Released => None,
            LockMode::FromSetting if !auto_lock => None,
            LockMode::Chosen(seat) if state.is_target(own, seat) => Some(seat),
            LockMode::Chosen(_) | LockMode::Nearest | LockMode::FromSetting => {
                if self.mode != LockMode::FromSetting {
                    self.mode = LockMode::Nearest;
                }
                self.nearest(state, own, fighter)
            }
        };
    }

    fn nearest(&self, state: &State, own: Seat, fighter: &Fighter) -> Option<Seat> {
        let gap = |seat| {
            let other = living(state, seat).filter(|_| state.is_target(own, seat))?;
            Some(
                other.position.distance(fighter.position)
                    + f32::from(!other.is_upright()) * DOWN_FURTHER_M,
            )
        };
        let gaps = Seat::ALL
            .into_iter()
            .filter_map(|seat| Some((seat, gap(seat)?)));
        let (nearest, nearest_m) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let Some(held_m) = self.target.and_then(gap) else {
            return Some(nearest);
        };
        let much_nearer = nearest_m < (held_m * NEARER_SHARE).min(held_m - NEARER_BY_M);
        // An attack under way keeps its aim.
        if much_nearer && fighter.attack().is_none() {
            Some(nearest)
        } else {
            self.target
        }
    }
}

#[cfg(test)]
mod tests {
    use moonspire_sim::glam::Vec3;

    use super::*;

    const OWN: Option<Seat> = Some(Seat::ALL[0]);

    fn in_a_row(places_m: &[f32]) -> State {
        let mut state = State::new(1);
        for (slot, place) in state.fighters.iter_mut().zip(places_m) {
            *slot = Some(Fighter::new(Vec3::X * place, 0.0));
        }
        state
    }

    fn after(lock: &mut Lock, command: Option<LockCommand>, state: &State) -> Option<usize> {
        if let Some(command) = command {
            lock.apply(command, state, OWN);
        }
        lock.update(state, OWN, true);
        lock.target.or(lock.watched).map(Seat::index)
    }

    #[test]
    fn the_lock_takes_the_nearest_and_moves_only_to_someone_much_nearer() {
        let mut lock = Lock::default();
        let targets =
            [7.0, 5.0, 3.0].map(|other| after(&mut lock, None, &in_a_row(&[0.0, other, 6.0])));
        assert_eq!(targets, [Some(2), Some(2), Some(1)]);
    }

    #[test]
    fn the_lock_leaves_someone_who_is_down_for_a_near_threat() {
        let (mut lock, mut state) = (Lock::default(), in_a_row(&[0.0, 4.0, -4.1]));
        assert_eq!(after(&mut lock, None, &state), Some(1));
        let lying = moonspire_sim::Lying::Back;
        state.fighters[1].as_mut().unwrap().action = moonspire_sim::Action::Rising { lying };
        assert_eq!(after(&mut lock, None, &state), Some(2));
    }

    #[test]
    fn a_chosen_target_is_kept_until_it_dies() {
        let (mut lock, mut state) = (Lock::default(), in_a_row(&[0.0, 2.0, 15.0]));
        after(&mut lock, None, &state);
        assert_eq!(after(&mut lock, Some(LockCommand::Next), &state), Some(2));
        assert_eq!(after(&mut lock, None, &state), Some(2));
        state.fighters[2] = None;
        assert_eq!(after(&mut lock, None, &state), Some(1));
    }

    #[test]
    fn a_released_lock_stays_off_until_asked_for_or_until_the_next_round() {
        let (mut lock, mut state) = (Lock::default(), in_a_row(&[0.0, 2.0]));
        let commands = [
            None,
            Some(LockCommand::Toggle),
            None,
            Some(LockCommand::Toggle),
            Some(LockCommand::Pick(Seat::ALL[1])),
        ];
        assert_eq!(
            commands.map(|command| after(&mut lock, command, &state)),
            [Some(1), None, None, Some(1), None]
        );
        state.phase = Phase::Countdown;
        assert_eq!(after(&mut lock, None, &state), Some(1));
    }

    #[test]
    fn with_the_setting_off_nobody_is_locked_on_to_unasked() {
        let (mut lock, state) = (Lock::default(), in_a_row(&[0.0, 2.0]));
        lock.update(&state, OWN, false);
        assert_eq!(lock.target, None);
        lock.apply(LockCommand::Toggle, &state, OWN);
        lock.update(&state, OWN, false);
        assert_eq!(lock.target, Seat::new(1));
    }

    #[test]
    fn a_spectator_steps_through_the_living_and_back_to_the_whole_fight() {
        let (mut lock, mut state) = (Lock::default(), in_a_row(&[0.0, 2.0, 4.0]));
        state.fighters[0] = None;
        assert_eq!(
            [(); 3].map(|()| after(&mut lock, Some(LockCommand::Next), &state)),
            [Some(1), Some(2), None]
        );
    }
}
