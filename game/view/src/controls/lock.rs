//! Whom the player is locked on to, or watching.

use moonspire_sim::{Fighter, Phase, Seat, State};

/// The lock moves by itself only to someone this much nearer, so that it does not flicker.
const NEARER_SHARE: f32 = 0.6;
const NEARER_BY_M: f32 = 1.5;
/// Someone who is down cannot be hit, and so counts as this much further off.
const DOWN_FURTHER_M: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Wish {
    /// Whatever the setting says.
    #[default]
    Unspoken,
    Nearest,
    Chosen(Seat),
    Released,
}

/// What the player asked of the lock.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Toggle,
    Next,
    Pick(Seat),
}

#[derive(Debug, Default)]
pub(super) struct Lock {
    wish: Wish,
    pub target: Option<Seat>,
    /// While the player has no living fighter, the same controls choose whom the camera follows.
    pub watched: Option<Seat>,
    counting_down: bool,
}

fn living(state: &State, seat: Seat) -> Option<&Fighter> {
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
    pub fn obey(&mut self, order: Order, state: &State, own: Option<Seat>) {
        let Some(own) = own.filter(|&own| living(state, own).is_some()) else {
            let next = living_after(state, self.watched).next();
            self.watched = match order {
                Order::Toggle => next.filter(|_| self.watched.is_none()),
                Order::Next => next.filter(|&next| Some(next) > self.watched),
                Order::Pick(seat) => Some(seat).filter(|_| self.watched != Some(seat)),
            };
            return;
        };
        self.wish = match (order, self.target) {
            (Order::Toggle | Order::Next, None) => Wish::Nearest,
            (Order::Toggle, Some(_)) => Wish::Released,
            (Order::Next, target) => {
                let next = living_after(state, target).find(|&seat| seat != own);
                next.map_or(Wish::Nearest, Wish::Chosen)
            }
            (Order::Pick(seat), target) if seat == own || Some(seat) == target => Wish::Released,
            (Order::Pick(seat), _) => Wish::Chosen(seat),
        };
    }

    pub fn update(&mut self, state: &State, own: Option<Seat>, auto_lock: bool) {
        let counting_down = state.phase == Phase::Countdown;
        // Each round starts afresh, so that a stray key does not spoil the whole match.
        if counting_down && !self.counting_down {
            self.wish = Wish::Unspoken;
        }
        self.counting_down = counting_down;
        self.watched = self.watched.filter(|&seat| living(state, seat).is_some());
        let Some((own, fighter)) = own.and_then(|own| Some((own, living(state, own)?))) else {
            (self.wish, self.target) = (Wish::Unspoken, None);
            return;
        };
        self.watched = None;
        self.target = match self.wish {
            Wish::Released => None,
            Wish::Unspoken if !auto_lock => None,
            Wish::Chosen(seat) if living(state, seat).is_some() => Some(seat),
            Wish::Chosen(_) | Wish::Nearest | Wish::Unspoken => {
                if self.wish != Wish::Unspoken {
                    self.wish = Wish::Nearest;
                }
                self.nearest(state, own, fighter)
            }
        };
    }

    fn nearest(&self, state: &State, own: Seat, fighter: &Fighter) -> Option<Seat> {
        let gap = |seat| {
            let other = living(state, seat).filter(|_| seat != own)?;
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

    fn after(lock: &mut Lock, order: Option<Order>, state: &State) -> Option<usize> {
        if let Some(order) = order {
            lock.obey(order, state, OWN);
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
        assert_eq!(after(&mut lock, Some(Order::Next), &state), Some(2));
        assert_eq!(after(&mut lock, None, &state), Some(2));
        state.fighters[2] = None;
        assert_eq!(after(&mut lock, None, &state), Some(1));
    }

    #[test]
    fn a_released_lock_stays_off_until_asked_for_or_until_the_next_round() {
        let (mut lock, mut state) = (Lock::default(), in_a_row(&[0.0, 2.0]));
        let orders = [
            None,
            Some(Order::Toggle),
            None,
            Some(Order::Toggle),
            Some(Order::Pick(Seat::ALL[1])),
        ];
        assert_eq!(
            orders.map(|order| after(&mut lock, order, &state)),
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
        lock.obey(Order::Toggle, &state, OWN);
        lock.update(&state, OWN, false);
        assert_eq!(lock.target, Seat::new(1));
    }

    #[test]
    fn a_spectator_steps_through_the_living_and_back_to_the_whole_fight() {
        let (mut lock, mut state) = (Lock::default(), in_a_row(&[0.0, 2.0, 4.0]));
        state.fighters[0] = None;
        assert_eq!(
            [(); 3].map(|()| after(&mut lock, Some(Order::Next), &state)),
            [Some(1), Some(2), None]
        );
    }
}
