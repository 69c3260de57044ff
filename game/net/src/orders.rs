//! What a peer asks its host to put in the log.
//!
//! These are the protocol's reliable messages. Each rides every packet until the confirmed log
//! shows that it was dealt with, so it happens exactly once even if the host changes meanwhile.

use crate::roster::SecretHash;
use crate::wire::to_postcard;
use crate::{Game, OrderError, Seat, Secret};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// For an order, and for a profile.
pub const MAX_ORDER_BYTES: usize = 200;
const MAX_WAITING: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Order<G: Game> {
    Command(G::Command),
    AddBot(G::Profile),
    RemoveBot(Seat),
}

impl<G: Game> Order<G> {
    pub fn size_bytes(&self) -> usize {
        to_postcard(self).len()
    }

    pub fn check(&self, in_charge: bool) -> Result<(), OrderError> {
        match self {
            Self::Command(command) if !G::permits(command, in_charge) => {
                Err(OrderError::NotPermitted)
            }
            Self::AddBot(profile) if !G::is_bot(profile) => Err(OrderError::NotPermitted),
            _ if self.size_bytes() > MAX_ORDER_BYTES => Err(OrderError::TooLarge),
            _ => Ok(()),
        }
    }
}

/// Asks for a seat: the one that a secret proves ours, or else any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Application<G: Game> {
    pub profile: G::Profile,
    /// The current one, and the one that the session began with: a reloaded page may have been
    /// seated by some other newcomer before it found its old room.
    pub secrets: [Secret; 2],
    pub next_secret: SecretHash,
}

impl<G: Game> Application<G> {
    pub fn is_valid(&self) -> bool {
        !G::is_bot(&self.profile) && to_postcard(&self.profile).len() <= MAX_ORDER_BYTES
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Petition<G: Game> {
    Seat(Application<G>),
    /// Numbered from `first` on.
    Orders {
        first: u32,
        orders: Vec<Order<G>>,
    },
}

/// Our own orders that the log has not yet shown.
pub struct Orders<G: Game> {
    /// The number of the last order that is no longer waiting.
    done: u32,
    waiting: VecDeque<Order<G>>,
}

impl<G: Game> Orders<G> {
    pub fn new() -> Self {
        Self {
            done: 0,
            waiting: VecDeque::new(),
        }
    }

    pub fn push(&mut self, order: Order<G>) -> Result<(), OrderError> {
        if self.waiting.len() == MAX_WAITING {
            return Err(OrderError::TooManyWaiting);
        }
        self.waiting.push_back(order);
        Ok(())
    }

    /// Each with its number.
    pub fn waiting(&self) -> impl Iterator<Item = (u32, &Order<G>)> {
        (self.done + 1..).zip(&self.waiting)
    }

    pub fn acknowledge(&mut self, through: u32) {
        while self.done < through && self.waiting.pop_front().is_some() {
            self.done += 1;
        }
    }

    /// The oldest few.
    pub fn petition(&self) -> Option<Petition<G>> {
        let mut bytes = 0;
        let fitting = self.waiting.iter().take_while(|order| {
            bytes += order.size_bytes();
            bytes <= MAX_ORDER_BYTES
        });
        let (first, orders) = (self.done + 1, fitting.cloned().collect::<Vec<_>>());
        (!orders.is_empty()).then_some(Petition::Orders { first, orders })
    }
}
