//! Who fights beside whom.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{Mode, Player, Seat, State};

/// Four teams make any split of eight, since a player without one fights alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Team {
    Sun,
    Moon,
    Star,
    Storm,
}

impl Team {
    pub const ALL: [Self; 4] = [Self::Sun, Self::Moon, Self::Star, Self::Storm];

    pub const fn index(self) -> usize {
        self as usize
    }
}

/// A way to deal everybody into teams at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Split {
    /// Everybody for themselves.
    None,
    /// Two teams, as alike as can be in size and in matches won.
    Even,
    /// Two teams, by chance.
    Shuffle,
    /// Teams of two, by chance.
    Pairs,
    /// People against bots.
    AgainstBots,
    /// All against the leader. Asked again, it picks on the next player.
    AgainstOne,
}

impl State {
    /// The team that `seat` fights for. There are none in winner stays on, nor between matches while
    /// everybody is on the same one.
    pub fn team(&self, seat: Seat) -> Option<Team> {
        let team = self.player(seat)?.team?;
        let has_rivals = || (self.seated_players()).any(|(_, other)| other.team != Some(team));
        let applies = self.phase.in_match() || has_rivals();
        (applies && self.settings.mode != Mode::WinnerStays).then_some(team)
    }

    /// Whether two seats win together, as a seat does with itself.
    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        one == other || (self.team(one)).is_some_and(|team| self.team(other) == Some(team))
    }

    /// Whether `by` may lock on to `seat`: a living opponent, and not one who is safely away.
    pub fn is_target(&self, by: Seat, seat: Seat) -> bool {
        self.fighter(seat).is_some_and(|fighter| fighter.alive)
            && !self.are_allies(by, seat)
            && !self.is_sheltered(seat)
    }

    /// Whether a blow of `by`'s does anything to `seat`.
    pub fn may_hurt(&self, by: Seat, seat: Seat) -> bool {
        by != seat && (self.settings.friendly_fire || !self.are_allies(by, seat))
    }

    /// This match's score for `seat`'s team, or for `seat` alone: rounds won, or kills in a brawl.
    pub fn score(&self, seat: Seat) -> u16 {
        let allies = (self.seated_players()).filter(|(other, _)| self.are_allies(seat, *other));
        let wins = allies.map(|(_, player)| player.wins);
        match self.settings.mode {
            Mode::Brawl => wins.fold(0, u16::saturating_add),
            Mode::Rounds | Mode::WinnerStays => wins.max().unwrap_or(0),
        }
    }

    /// Whether any two of `seats` are opponents.
    pub(crate) fn has_opponents(&self, mut seats: impl Iterator<Item = Seat>) -> bool {
        (seats.next()).is_some_and(|first| seats.any(|seat| !self.are_allies(first, seat)))
    }

    /// Those who share a win of `seat`'s: itself, and the team-mates who have a part in the match.
    pub(crate) fn allies_mut(&mut self, seat: Seat) -> impl Iterator<Item = &mut Player> {
        let shares = Seat::ALL.map(|other| {
            let has_a_part = |one: &Player| one.is_in_the_room() && !one.sitting_out;
            other == seat
                || (self.are_allies(seat, other) && self.player(other).is_some_and(has_a_part))
        });
        (self.players.iter_mut().zip(shares))
            .filter_map(|(player, shares)| player.as_mut().filter(|_| shares))
    }
}

/// False if all who could fight are down for the same team.
pub(crate) fn has_two(state: &State) -> bool {
    let mut teams = (state.players.iter().flatten())
        .filter(|one| one.is_available())
        .map(|one| one.team);
    (teams.next().flatten()).is_none_or(|first| teams.any(|team| team != Some(first)))
}

/// Names the stream of [`State::random`] that teams are dealt from.
const SPLIT_PURPOSE: u8 = 200;

/// Deals the teams. Whoever is sitting out or gone is dealt last, so that those who fight are even.
pub(crate) fn split(state: &mut State, split: Split) {
    let mut random = state.random(SPLIT_PURPOSE);
    let lots = Seat::ALL.map(|_| random.bits());
    let mut order: Vec<(Seat, &Player)> = state.seated_players().collect();
    order.sort_by_key(|(seat, player)| {
        let rank = if split == Split::Even {
            player.matches_won
        } else {
            0
        };
        (!player.is_available(), Reverse(rank), lots[*seat])
    });
    let the_one = the_one(state);
    let sun_if = |is_sun: bool| Some(if is_sun { Team::Sun } else { Team::Moon });
    let dealt: Vec<_> = (order.iter().enumerate())
        .map(|(place, (seat, player))| {
            let team = match split {
                Split::None => None,
                // The best goes with the fourth, and the second with the third.
                Split::Even | Split::Shuffle => sun_if(matches!(place % 4, 0 | 3)),
                Split::Pairs => Some(Team::ALL[place / 2]),
                Split::AgainstBots => sun_if(player.bot.is_none()),
                Split::AgainstOne => sun_if(Some(*seat) != the_one),
            };
            (*seat, team)
        })
        .collect();
    for (seat, team) in dealt {
        if let Some(player) = &mut state.players[seat] {
            player.team = team;
        }
    }
}

/// Whom all are to be against: the next after whoever they are against now, or else the leader.
fn the_one(state: &State) -> Option<Seat> {
    let mut alone = (state.seated_players()).filter(|(_, one)| one.team != Some(Team::Sun));
    let first = match (alone.next(), alone.next()) {
        (Some((seat, _)), None) => seat.index() + 1,
        _ => state.crowned().map_or(0, Seat::index),
    };
    (Seat::ALL
        .into_iter()
        .cycle()
        .skip(first)
        .take(Seat::ALL.len()))
    .find(|seat| state.player(*seat).is_some_and(Player::is_available))
}

/// The team for somebody about to take a seat: their own kind's if people are fighting bots, and
/// otherwise the smallest.
pub(crate) fn for_newcomer(state: &State, is_bot: bool) -> Option<Team> {
    let players = || state.players.iter().flatten();
    let only_team = |of_bots: bool| {
        let mut kind = players().filter(|one| one.bot.is_some() == of_bots);
        let team = kind.next()?.team?;
        kind.all(|one| one.team == Some(team)).then_some(team)
    };
    match (only_team(false), only_team(true)) {
        (Some(people), Some(bots)) if people != bots => Some(if is_bot { bots } else { people }),
        // The first bot is there to be fought.
        (Some(people), None) if is_bot && players().all(|one| one.bot.is_none()) => {
            Team::ALL.into_iter().find(|team| *team != people)
        }
        _ => (Team::ALL.into_iter())
            .map(|team| (team, players().filter(|one| one.team == Some(team)).count()))
            .filter(|(_, size)| *size > 0)
            .min_by_key(|(_, size)| *size)
            .map(|(team, _)| team),
    }
}
