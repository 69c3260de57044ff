//! Handicaps: who has won the most matches, and how many hits each player can take.

use crate::{Player, Seat, State};

/// The most hearts that a player can be given.
pub(crate) const MAX_HEARTS: u8 = 4;
/// A leader this many matches ahead of everybody loses a heart.
const RUNAWAY_LEAD: u16 = 2;
/// Being behind the leader is worth a heart, and so is each further gap of this many matches.
const MATCHES_PER_HEART: u16 = 2;

impl State {
    /// The one player who has won more matches here than any other.
    pub fn crowned(&self) -> Option<Seat> {
        let (seat, leader) = self.rivals().max_by_key(|(_, one)| one.matches_won)?;
        (leader.matches_won > self.best_rival_of(seat)).then_some(seat)
    }

    /// How many hits it takes to kill `seat`'s fighter.
    pub fn hearts(&self, seat: Seat) -> u8 {
        let usual = self.tuning.combat.hits_to_kill;
        let hearts = match self.player(seat) {
            Some(Player {
                hearts: Some(hearts),
                ..
            }) => u16::from(*hearts),
            Some(player) if self.settings.handicap => {
                let (own, best) = (player.matches_won, self.best_rival_of(seat));
                let behind = best.saturating_sub(own).div_ceil(MATCHES_PER_HEART);
                let ahead = u16::from(own.saturating_sub(best) >= RUNAWAY_LEAD);
                (usual + behind + self.odds_against(seat) - ahead)
                    .clamp(1, usual.max(MAX_HEARTS.into()))
            }
            _ => usual,
        };
        hearts as u8
    }

    fn rivals(&self) -> impl Iterator<Item = (Seat, &Player)> {
        (self.seated_players()).filter(|(_, one)| one.is_in_the_room())
    }

    /// The most matches that anybody but `seat` has won.
    fn best_rival_of(&self, seat: Seat) -> u16 {
        let others = self.rivals().filter(|(other, _)| *other != seat);
        others.map(|(_, one)| one.matches_won).max().unwrap_or(0)
    }

    /// 1 if the largest team is twice the size of `seat`'s, 2 if three times, and so on.
    fn odds_against(&self, seat: Seat) -> u16 {
        let fighting = || self.rivals().filter(|(_, one)| !one.sitting_out);
        let size = |seat| {
            fighting()
                .filter(|(other, _)| self.are_allies(seat, *other))
                .count()
        };
        let largest = fighting().map(|(other, _)| size(other)).max().unwrap_or(0);
        (largest / size(seat).max(1)).saturating_sub(1) as u16
    }
}
