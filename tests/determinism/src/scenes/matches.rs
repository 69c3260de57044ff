//! Whole matches, and the comings and goings of a room.

use moonspire_replay::Replay;
use moonspire_sim::{BotKind, Command, Mode, Phase, Seat, Settings};

use super::{ONE, Scene, TWO};

/// One round between two bots, as a player's replay would hold it.
pub fn duel() -> Replay {
    let mut scene = Scene::new(4);
    scene.join(ONE, Some(BotKind::Hard));
    scene.join(TWO, Some(BotKind::Medium));
    scene.command(
        ONE,
        Command::Settings(Settings {
            rounds_to_win: 1,
            ..Settings::default()
        }),
    );
    scene.record_only_the_match();
    scene.until(|state| !state.phase.in_match());
    scene.recording.replay()
}

/// Every command, an absence, and a rim that crumbles under two who stand still.
pub fn room() -> Replay {
    let (mut scene, guest) = (Scene::new(5), Seat::ALL[2]);
    scene.join(guest, Some(BotKind::Dummy));
    scene.command(
        ONE,
        Command::SetBot {
            seat: guest,
            kind: BotKind::Easy,
        },
    );
    scene.command(TWO, Command::Rename("Zoë 月".into()));
    scene.wait(5);
    scene.command(guest, Command::Leave);
    scene.command(
        ONE,
        Command::Settings(Settings {
            pit: true,
            ..Settings::default()
        }),
    );
    scene.tune("matches.first_countdown_ticks", 30.0);
    scene.tune("matches.crumble_after_ticks", 60.0);
    scene.tune("matches.crumble_speed", 5.0);
    scene.command(ONE, Command::Ready(true));
    scene.command(TWO, Command::Ready(true));
    scene.until(|state| state.phase == Phase::Countdown);
    *scene.input(TWO) = scene.input(TWO).silent();
    scene.command(TWO, Command::Disconnect);
    scene.until(|state| state.phase == Phase::Waiting);
    scene.input(TWO).absent = false;
    scene.command(TWO, Command::Reconnect);
    scene.until(|state| matches!(state.phase, Phase::RoundOver { .. }));
    scene.wait(60);
    scene.command(ONE, Command::Stop);
    scene.command(ONE, Command::ResetTuning);
    scene.wait(5);
    scene.command(ONE, Command::Start);
    scene.wait(5);
    scene.recording.replay()
}

/// Eight bots round the pit.
pub fn brawl() -> Replay {
    let mut scene = Scene::new(6);
    for (seat, kind) in Seat::ALL.into_iter().zip(
        [BotKind::Hard, BotKind::Medium, BotKind::Easy]
            .into_iter()
            .cycle(),
    ) {
        scene.join(seat, Some(kind));
    }
    scene.command(
        ONE,
        Command::Settings(Settings {
            mode: Mode::Brawl,
            pit: true,
            ..Settings::default()
        }),
    );
    scene.tune("matches.first_countdown_ticks", 30.0);
    scene.tune("matches.brawl_ticks", 360.0);
    scene.record_only_the_match();
    scene.until(|state| !state.phase.in_match());
    scene.recording.replay()
}
