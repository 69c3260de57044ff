//! The rollback part of `cargo xtask determinism`: plays a replay through the game's Bevy systems
//! under a ggrs SyncTest, which rolls back ten ticks on every tick.
//!
//! It prints what is wrong, or nothing.

use std::error::Error;

use moonspire_peer::SyncTestRun;
use moonspire_replay::{Replay, differences};
use moonspire_sim::step;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args()
        .nth(2)
        .ok_or("run `cargo xtask determinism` instead")?;
    let replay = Replay::from_bytes(&std::fs::read(file)?)?;
    let mut plain = replay.start().clone();
    let mut run = SyncTestRun::new(plain.clone());
    for tick in 1..=replay.ticks() {
        let frame = replay.frame(tick);
        step(&mut plain, &frame);
        let outcome = run.play(&frame);
        if run.state().to_bytes() != plain.to_bytes() {
            print!("first difference at tick {tick}, between rolling back and playing straight");
            for difference in differences(&plain, run.state()) {
                print!("\n  {difference}");
            }
            break;
        }
        if let Err(mismatch) = outcome {
            let tick = mismatch.tick.wrapping_sub(replay.start().tick);
            print!("first difference at tick {tick}, in a rollback, and gone by the newest tick");
            break;
        }
    }
    Ok(())
}
