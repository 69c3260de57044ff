//! One tick of the game.

use crate::{Command, Frame, Gait, Player, Seat, State, TICK_SECONDS};

/// Plays one frame.
pub fn step(state: &mut State, frame: &Frame) {
    state.tick = state.tick.wrapping_add(1);
    for (seat, command) in &frame.commands {
        match command {
            Command::Join { name, bot } => {
                state.players[*seat] = Some(Player::new(name.clone(), *bot, frame.inputs[*seat]));
                crate::spawn::enter(state, *seat);
            }
            Command::Leave => (state.players[*seat], state.fighters[*seat]) = (None, None),
            _ => {}
        }
    }
    for seat in Seat::ALL {
        let stick = frame.inputs[seat].stick;
        if let Some(fighter) = &mut state.fighters[seat] {
            let speed = if stick.gait() == Gait::Run { 6.0 } else { 1.5 };
            fighter.velocity = stick.direction() * speed;
            fighter.facing = stick.facing().unwrap_or(fighter.facing);
            fighter.position += fighter.velocity * TICK_SECONDS;
        }
    }
}
