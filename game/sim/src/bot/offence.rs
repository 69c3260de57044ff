//! What a bot does when nothing threatens it: circle out of range, then go in.

use super::controller::Intent;
use super::habits::Habits;
use super::sight::Sight;
use super::skill::Skill;
use super::style::Style;
use super::team;
use crate::random::Random;
use crate::{Action, AttackKind, Gait};

/// How far beyond the longest attack it circles.
const STAND_OFF: f32 = 1.5;
/// It keeps one step, in or out or round, for this long.
const STEP_TICKS: (u32, u32) = (18, 50);
/// It gives up on going in after this long.
const CHASE_TICKS: u32 = 150;
/// It goes in at a slant, which spoils a throw's aim.
const SLANT: f32 = 0.6;
const FEINT_CHANCE: f32 = 0.6;
/// How far beyond the longest attack a feint turns back, and how long it then waits.
const FEINT_MARGIN: f32 = 0.7;
const FEINT_REST_TICKS: u32 = 50;
/// How far beyond the longest attack it slows to a walk.
const STALKING_MARGIN: f32 = 2.4;
/// How far chance, or a liking for it, may lift one attack's [promise](Habits::promise) above another's.
const WHIM: f32 = 0.4;
/// A raised sword this near is better attacked than dodged.
const RUSH_DISTANCE: f32 = 2.5;
const THROW_DISTANCES: std::ops::Range<f32> = 4.5..10.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Offence {
    plan: Option<Plan>,
    step: Step,
}

/// The next attack, and when to make it.
#[derive(Clone, Copy, Debug)]
struct Plan {
    /// The three attacks, the one that it likes best first.
    attacks: [AttackKind; 3],
    throws: bool,
    feints: bool,
    range_error: f32,
    slant: f32,
    age_ticks: u32,
    patience_ticks: u32,
    hesitation_ticks_left: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Step {
    /// To the left, to the right, or neither.
    sideways: f32,
    /// How much nearer or farther than usual it stands, to tempt an attack that will fall short.
    feint: f32,
    gait: Gait,
    ticks_left: u32,
}

impl Offence {
    pub fn drop_plan(&mut self) {
        self.plan = None;
    }

    pub fn decide(
        &mut self,
        sight: &Sight,
        skill: &Skill,
        habits: &Habits,
        random: &mut Random,
    ) -> Intent {
        if !sight.me.can_act() {
            self.drop_plan();
            return Intent::STAND;
        }
        // An attack would end its protection, and walk into whatever is waiting for it.
        if !sight.foe.is_upright() || (skill.is_wary && !sight.me.can_be_hit()) {
            self.drop_plan();
            return self.circle(sight, random);
        }
        let style = Style::of(sight.seat);
        let plan = (self.plan).get_or_insert_with(|| Plan::new(style, skill, habits, random));
        plan.age_ticks += 1;
        let plan = *plan;

        let is_cornered = sight.state.arena.ring_width() < 2.0 * sight.longest_range();
        let goes_in = plan.age_ticks >= plan.patience_ticks || !sight.foe.armed || is_cornered;
        if plan.age_ticks > plan.patience_ticks + CHASE_TICKS {
            self.drop_plan();
        }
        let has_a_clear_way = !team::endangers_a_mate(sight);
        let can_cut = sight.me.can_cut(&sight.state.tuning);
        let throws = match can_cut {
            true => plan.throws && THROW_DISTANCES.contains(&sight.distance),
            false => sight.distance < THROW_DISTANCES.start + plan.range_error,
        };
        if goes_in && throws && has_a_clear_way {
            // Letting go on the next tick throws it.
            return if sight.me.action == Action::Guarding {
                Intent::STAND
            } else {
                Intent::GUARD
            };
        }
        // A throw beats an attack from afar, so it circles in until the sword has missed.
        let is_raised = matches!(sight.foe.action, Action::Guarding | Action::Throwing);
        if habits.expects_throw() && is_raised && sight.foe.armed && sight.distance > RUSH_DISTANCE
        {
            return Intent::go(sight.aside() + sight.toward / 2.0, Gait::Run);
        }
        let is_sound = |kind: &AttackKind| {
            can_cut
                && has_a_clear_way
                && sight.follows(*kind, habits.course)
                && (sight.stays_on_floor(*kind)
                    || sight.distance > sight.longest_range() + STAND_OFF)
        };
        let attack = (plan.attacks.into_iter().find(is_sound))
            .filter(|kind| sight.reaches(*kind, habits.course, plan.range_error - habits.lunge));
        if let (Some(_), Some(plan)) = (attack, &mut self.plan) {
            plan.hesitation_ticks_left = plan.hesitation_ticks_left.saturating_sub(1);
        }
        match attack.filter(|_| plan.hesitation_ticks_left == 0) {
            Some(kind) => Intent::attack(kind),
            None if goes_in => (self.plan.as_mut().filter(|_| skill.is_wary && !is_cornered))
                .and_then(|plan| plan.approach_warily(sight, habits))
                .unwrap_or_else(|| {
                    let slant = team::flank(sight).unwrap_or(plan.slant);
                    Intent::go(sight.toward + sight.left() * slant, Gait::Run)
                }),
            None => self.circle(sight, random),
        }
    }

    fn circle(&mut self, sight: &Sight, random: &mut Random) -> Intent {
        if self.step.ticks_left == 0 {
            self.step = Step {
                sideways: team::flank(sight).unwrap_or(random.pick(Style::of(sight.seat).steps)),
                feint: random.between(-0.6, 0.9),
                gait: random.pick([Gait::Walk, Gait::Run, Gait::Run]),
                ticks_left: random.within(STEP_TICKS),
            };
        }
        self.step.ticks_left -= 1;
        let too_far =
            sight.distance_on_stopping() - (sight.longest_range() + STAND_OFF + self.step.feint);
        if self.step.sideways == 0.0 && too_far.abs() < 0.7 {
            return Intent::STAND;
        }
        let way = sight.toward * too_far.clamp(-2.0, 2.0) + sight.left() * self.step.sideways;
        let is_far = too_far.abs() > 1.0;
        Intent::go(way, if is_far { Gait::Run } else { self.step.gait })
    }
}

impl Plan {
    fn new(style: &Style, skill: &Skill, habits: &Habits, random: &mut Random) -> Self {
        let favourite = random
            .chance(skill.repeats_itself)
            .then_some(style.favourite);
        let mut appeals = AttackKind::ALL.map(|kind| {
            let whim = match Some(kind) == favourite {
                true => WHIM,
                false => random.between(0.0, WHIM),
            };
            (kind, habits.promise(kind) + whim)
        });
        appeals.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (least_error, most_error) = skill.range_error_metres;
        Self {
            attacks: appeals.map(|(kind, _)| kind),
            throws: random.chance(skill.throws * style.throws),
            feints: skill.is_wary && random.chance(FEINT_CHANCE),
            range_error: random.between(least_error, most_error),
            slant: random.pick(style.steps) * SLANT,
            age_ticks: 0,
            patience_ticks: (random.within(skill.patience_ticks) as f32 * style.patience) as u32,
            hesitation_ticks_left: random.within(skill.hesitation_ticks),
        }
    }

    /// A feint, and then a walk unless the opponent has punished a walk. `None` is a run.
    fn approach_warily(&mut self, sight: &Sight, habits: &Habits) -> Option<Intent> {
        let margin = sight.distance - sight.longest_range();
        let is_awaited = sight.foe.armed && sight.foe.target == Some(sight.seat);
        if !is_awaited || margin >= STALKING_MARGIN {
            None
        } else if !self.feints {
            (!habits.catches_walkers).then_some(Intent::go(sight.toward, Gait::Walk))
        } else if margin < FEINT_MARGIN {
            self.feints = false;
            self.patience_ticks = self.age_ticks + FEINT_REST_TICKS;
            Some(Intent::dodge(-sight.toward))
        } else {
            None
        }
    }
}
