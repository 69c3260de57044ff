//! What a session's user can ask of it.

use super::Session;
use crate::clock::HostClock;
use crate::orders::Order;
use crate::wire::SPEED_STEP;
use crate::{ClockControl, Game, OrderError, Seat};

const SLOWEST_SPEED: f32 = 0.05;
const FASTEST_SPEED: f32 = 4.0;

impl<G: Game> Session<G> {
    /// It reaches the log exactly once, whoever hosts by then, unless we join another log first.
    pub fn send_command(&mut self, command: G::Command) -> Result<(), OrderError> {
        // A dedicated host has no player to speak for.
        if self.profile.is_none() && G::permits(&command, false) {
            return Err(OrderError::NotPermitted);
        }
        self.order(Order::Command(command))
    }

    /// Nothing comes of it if every seat is taken.
    pub fn add_bot(&mut self, profile: G::Profile) -> Result<(), OrderError> {
        self.order(Order::AddBot(profile))
    }

    pub fn remove_bot(&mut self, seat: Seat) -> Result<(), OrderError> {
        self.order(Order::RemoveBot(seat))
    }

    fn order(&mut self, order: Order<G>) -> Result<(), OrderError> {
        order.check(self.is_host() || self.in_charge() == self.id)?;
        self.orders.push(order)
    }

    /// The profile for any later join. A rename within the game is a command.
    pub fn set_profile(&mut self, profile: G::Profile) {
        if let Some(held) = &mut self.profile {
            *held = profile;
        }
    }

    /// A hidden player keeps their seat with their controls let go, and a hidden host hands over.
    pub fn set_visible(&mut self, visible: bool) {
        if std::mem::replace(&mut self.visible, visible) != visible {
            self.has_news = true;
            self.must_predict = true;
        }
    }

    pub fn control_clock(&mut self, control: ClockControl) -> Result<(), OrderError> {
        if !self.is_host() {
            return Err(OrderError::NotHost);
        }
        let ticks = self.host_time();
        let (ticks, speed) = match control {
            ClockControl::Pause => (ticks, 0.0),
            ClockControl::Step => (ticks + 1.0, 0.0),
            ClockControl::Resume => (ticks, self.resume_speed),
            ClockControl::Speed(speed) if speed.is_nan() => return Ok(()),
            ClockControl::Speed(speed) => {
                let speed = f64::from(speed.clamp(SLOWEST_SPEED, FASTEST_SPEED));
                self.resume_speed = (speed / SPEED_STEP).round() * SPEED_STEP;
                (ticks, self.resume_speed)
            }
        };
        self.clock = HostClock::reading(ticks, self.pulse.now_ms, speed);
        Ok(())
    }
}
