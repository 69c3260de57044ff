//! Who fights the next round, who waits their turn, and who sits out.

use crate::{MAX_FIGHTERS, Mode, Player, Seat, State};

impl State {
    /// In winner stays on, those who wait for a duel, the next first.
    pub fn queue(&self) -> Vec<Seat> {
        if !self.takes_turns() {
            return Vec::new();
        }
        let mut seats = self.in_turn();
        seats.retain(|seat| self.fighter(*seat).is_none_or(|fighter| !fighter.alive));
        seats
    }

    /// Whether `seat` is a person who is not ready, and has touched nothing for a long while.
    pub(crate) fn is_idle(&self, seat: Seat) -> bool {
        let limit_ticks = self.tuning.matches.idle_ticks;
        (self.player(seat))
            .is_some_and(|one| limit_ticks > 0 && one.idle_ticks >= limit_ticks && !one.ready)
    }

    /// Those who get a fighter when the arena is reset, with team-mates next to each other.
    pub(crate) fn starters(&self) -> Vec<Seat> {
        if self.takes_turns() {
            return self.in_turn().into_iter().take(2).collect();
        }
        let mut seats: Vec<Seat> = (Seat::ALL.into_iter())
            .filter(|seat| self.gets_fighter(*seat))
            .collect();
        seats.sort_by_key(|seat| self.team(*seat).map(|team| team.index()));
        seats
    }

    /// Between matches those who are away have one too, so that it is there when they look.
    pub(crate) fn gets_fighter(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|one| {
            one.connected && !one.sitting_out && !(one.away && self.phase.in_match())
        })
    }

    /// Whether nothing can hit `seat`'s fighter, since its player is away. Looking away in the middle
    /// of a fight is no shelter.
    pub(crate) fn is_sheltered(&self, seat: Seat) -> bool {
        let is_fresh =
            (self.fighter(seat)).is_some_and(|it| it.protected_ticks > 0 && it.hits_taken == 0);
        self.player(seat).is_some_and(|player| player.away)
            && (self.phase.is_sparring() || (is_fresh && self.settings.mode == Mode::Brawl))
    }

    /// Those who could fight now.
    pub(crate) fn available_seats(&self) -> impl Iterator<Item = Seat> {
        (self.seated_players())
            .filter(|(_, player)| player.is_available())
            .map(|(seat, _)| seat)
    }

    /// In winner stays on, sends the two duellists to the back. The winner's streak keeps them on.
    pub(crate) fn take_turns(&mut self) {
        if !self.takes_turns() {
            return;
        }
        let last = self.seated_players().map(|(_, one)| one.turn).max();
        for (player, fighter) in self.players.iter_mut().zip(&self.fighters) {
            if let (Some(player), Some(_)) = (player, fighter) {
                player.turn = last.unwrap_or(0).saturating_add(1);
            }
        }
    }

    /// In winner stays on, whether somebody has yet to fight.
    pub(crate) fn owes_a_turn(&self) -> bool {
        let waits = |one: &Player| one.is_available() && one.turn == 0;
        self.takes_turns() && self.players.iter().flatten().any(waits)
    }

    fn takes_turns(&self) -> bool {
        self.settings.mode == Mode::WinnerStays && !self.phase.is_sparring()
    }

    /// Whoever is on a streak, then the others by how long they have waited. Each match opens with
    /// the next seat.
    fn in_turn(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.available_seats().collect();
        let count = seats.len().clamp(1, MAX_FIGHTERS);
        seats.rotate_left(self.match_number.saturating_sub(1) as usize % count);
        seats.sort_by_key(|seat| self.player(*seat).map(|one| (one.streak == 0, one.turn)));
        seats
    }
}
