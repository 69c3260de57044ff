use moonspire_lab::netsim::{Conditions, Report, Scenario};

pub const NEAR: Conditions = Conditions::new(100.0, 20.0, 5.0);
pub const FAR: Conditions = Conditions::new(200.0, 20.0, 5.0);

/// The duel at [`NEAR`], with `faults` written as for the command line and parted by spaces.
pub fn duel(seed: u64, players: usize, seconds: u32, faults: &str) -> Scenario {
    let faults = faults.split_whitespace().map(|it| it.parse().unwrap());
    Scenario {
        faults: faults.collect(),
        ..Scenario::new(seed, players, seconds, NEAR)
    }
}

pub fn toy(seed: u64, players: usize, seconds: u32, faults: &str) -> Scenario {
    Scenario {
        toy: true,
        ..duel(seed, players, seconds, faults)
    }
}

/// Runs it, and fails if an invariant broke.
#[track_caller]
pub fn sound(scenario: Scenario) -> Report {
    let report = scenario.run();
    assert!(report.broken.is_empty(), "{report:#?}");
    report
}

/// Fails with the whole report, which has the command that reproduces it.
macro_rules! holds {
    ($report:ident: $($condition:expr),+ $(,)?) => {
        $(assert!($condition, "not {}: {:#?}", stringify!($condition), $report);)+
    };
}
pub(crate) use holds;
