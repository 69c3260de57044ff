//! What a bot remembers of the attacks that one opponent has made.

use crate::AttackKind;

/// A share above this makes an attack worth betting on.
const HABIT_SHARE: f32 = 0.55;

/// The share that each attack has of late, in the order of [`AttackKind::ALL`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits([f32; AttackKind::ALL.len()]);

impl Default for Habits {
    fn default() -> Self {
        Self(AttackKind::ALL.map(|_| 1.0 / AttackKind::ALL.len() as f32))
    }
}

impl Habits {
    pub fn learn(&mut self, seen: AttackKind, rate: f32) {
        for (share, kind) in self.0.iter_mut().zip(AttackKind::ALL) {
            *share += rate * (f32::from(kind == seen) - *share);
        }
    }

    /// The attack that the opponent has been leaning on, if any.
    pub fn favourite(&self) -> Option<AttackKind> {
        let mut shares = AttackKind::ALL.into_iter().zip(self.0);
        shares.find_map(|(kind, share)| (share > HABIT_SHARE).then_some(kind))
    }
}
