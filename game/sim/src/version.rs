//! Which release's rules a state is played by.

/// The version that new rooms play. Any change of behaviour after a release raises it; a changed
/// [`Tuning`](crate::Tuning) number does not.
pub const RULES_VERSION: u16 = 1;

/// A version from 1 to [`RULES_VERSION`]. A state keeps the one that it began under, so a rule
/// that has changed asks [`State::rules`](crate::State::rules) which way to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RulesVersion(u16);

impl RulesVersion {
    /// `None` for a version that this build cannot play.
    pub fn new(number: u32) -> Option<Self> {
        let number = u16::try_from(number).ok()?;
        (1..=RULES_VERSION)
            .contains(&number)
            .then_some(Self(number))
    }

    pub fn number(self) -> u16 {
        self.0
    }
}

impl Default for RulesVersion {
    fn default() -> Self {
        Self(RULES_VERSION)
    }
}
