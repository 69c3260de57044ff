//! The first minute: a lesson against the dummy, while friends arrive.
//!
//! Only the player in charge gets a dummy. A guest has the same steps, and passes each by its move.

mod steps;

use bevy::prelude::*;
use moonspire_bridge::{Bridge, Outbox, Topic};
use moonspire_controls::{Controls, Device, Shortcut};
use moonspire_peer::game::{Profile, net_seat};
use moonspire_peer::{Confirmed, Net};
use moonspire_sim::{Action, BotKind, Command, Phase, Seat, State};

use crate::schedule::ViewSet;
use crate::stage::{Source, Stage};
pub use steps::Step;

const FINISHED: Topic<()> = Topic::new("lesson.finished");
/// The number of the step to take up after a reload, while there is one.
const REACHED: Topic<Option<usize>> = Topic::new("lesson.reached");
/// How long a passed step shows its check mark, and how long the last step stays.
const PASSED_S: f32 = 1.1;
const DONE_S: f32 = 7.0;
/// A command has had time to reach the state after this.
const COMMAND_S: f32 = 1.0;
/// Tells a lesson's dummy from one that a player added, so that whoever is in charge can remove it.
const DUMMY_NAME: &str = "Straw Dummy";

#[derive(Resource, Default)]
pub struct Lesson {
    step: Option<Step>,
    /// The step is passed at 1.
    credit: f32,
    passed_s: f32,
    /// It waits during matches and replays.
    is_paused: bool,
    /// The match that was under way when the lesson was asked for. Only a later one ends the lesson.
    waits_for_match: Option<u32>,
    is_hidden: bool,
    has_dummy: bool,
    next_command_in_s: f32,
}

impl Lesson {
    /// The step on show.
    pub fn step(&self) -> Option<Step> {
        self.step.filter(|_| !self.is_paused)
    }

    pub(crate) fn has_dummy(&self) -> bool {
        self.has_dummy
    }

    pub fn has_just_passed(&self) -> bool {
        self.credit >= 1.0
    }

    /// A hidden tab makes no frames, so its dummy goes now, and is not left to the friends who come.
    pub fn set_hidden(&mut self, is_hidden: bool, state: &State, net: &mut Net) {
        self.is_hidden = is_hidden;
        let ours = dummy(state).filter(|it| it.came_for_a_lesson && self.has_dummy);
        if let Some(dummy) = ours.filter(|_| is_hidden) {
            // If it is refused, the dummy waits for this player's return.
            _ = net.remove_bot(net_seat(dummy.seat));
        }
    }

    fn go_to(&mut self, step: Option<Step>, outbox: &mut Outbox) {
        if self.step.is_some() && matches!(step, None | Some(Step::Done)) {
            outbox.emit(FINISHED, &());
        }
        let unfinished = step.filter(|&step| step != Step::Done);
        outbox.emit(
            REACHED,
            &Step::ALL.iter().position(|&it| Some(it) == unfinished),
        );
        (self.step, self.credit, self.passed_s) = (step, 0.0, 0.0);
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (follow_player, direct_dummy).chain();
    app.init_resource::<Lesson>()
        .add_systems(Update, systems.in_set(ViewSet::Scene))
        .add_observer(skip)
        .add_topic(FINISHED)
        .add_topic(REACHED)
        .on_call("lesson.start", start);
}

/// Starts at a step, or else at the first. Answers with a sentence if the lesson cannot show yet.
fn start(
    In(number): In<Option<usize>>,
    stage: Res<Stage>,
    live: Res<Confirmed>,
    mut lesson: ResMut<Lesson>,
    mut outbox: ResMut<Outbox>,
) -> Option<&'static str> {
    let step = number.and_then(|number| Step::ALL.get(number).copied());
    lesson.go_to(step.or(Some(Step::Move)), &mut outbox);
    lesson.waits_for_match = live.phase.in_match().then_some(live.match_number);
    match stage.source {
        Source::Replay => Some("The lesson starts when you close this replay."),
        _ if live.phase.in_match() => Some("The lesson starts when this match is over."),
        Source::Live if stage.seat.is_none() => Some("The lesson starts when you have a seat."),
        _ => None,
    }
}

fn skip(
    shortcut: On<Shortcut>,
    (mut lesson, controls): (ResMut<Lesson>, Res<Controls>),
    mut outbox: ResMut<Outbox>,
    mut commands: Commands,
) {
    if *shortcut != Shortcut::SkipLesson {
        return;
    }
    if lesson.step().is_some() {
        lesson.go_to(None, &mut outbox);
    } else if controls.device == Device::Gamepad {
        // A gamepad has no button to spare, and this one is idle after the lesson.
        commands.trigger(Shortcut::Emotes);
    }
}

fn follow_player(
    stage: Res<Stage>,
    time: Res<Time<Real>>,
    mut lesson: ResMut<Lesson>,
    mut outbox: ResMut<Outbox>,
) {
    let is_live = stage.source == Source::Live;
    lesson.is_paused = !is_live || stage.seat.is_none() || stage.current.phase.in_match();
    let (Some(step), Some(own), true) = (lesson.step, stage.seat, is_live) else {
        return;
    };
    let fighter = stage.current.fighter(own);
    let is_new_match = lesson.waits_for_match != Some(stage.current.match_number);
    if stage.current.phase == Phase::Countdown && fighter.is_some() && is_new_match {
        // Entering a match ends the lesson.
        return lesson.go_to(None, &mut outbox);
    }
    if lesson.is_paused {
        return;
    }
    let running = fighter.filter(|fighter| fighter.action == Action::Free);
    let metres = running.map_or(0.0, |fighter| {
        fighter.velocity.length() * stage.delta_seconds
    });
    let credit = |event: &moonspire_sim::Event| step.credit_for(event.kind, own, lesson.has_dummy);
    let for_events: f32 = stage.events.iter().map(credit).sum();
    let is_armed = fighter.is_some_and(|fighter| fighter.armed);
    let is_passed = step == Step::Done || (step == Step::Fetch && is_armed);
    lesson.credit += step.credit_for_running(metres) + for_events + f32::from(is_passed);
    if lesson.has_just_passed() {
        lesson.passed_s += time.delta_secs();
        let shown_s = if step == Step::Done { DONE_S } else { PASSED_S };
        if lesson.passed_s > shown_s {
            lesson.go_to(step.next(), &mut outbox);
        }
    }
}

#[derive(Clone, Copy)]
struct Dummy {
    seat: Seat,
    kind: BotKind,
    came_for_a_lesson: bool,
}

/// A lesson's own dummy, or else any.
fn dummy(state: &State) -> Option<Dummy> {
    let bots = state.seated_players().filter_map(|(seat, player)| {
        Some(Dummy {
            seat,
            kind: player.bot?,
            came_for_a_lesson: player.name.as_str() == DUMMY_NAME,
        })
    });
    bots.filter(|bot| matches!(bot.kind, BotKind::Dummy | BotKind::Drill(_)))
        .min_by_key(|dummy| !dummy.came_for_a_lesson)
}

fn direct_dummy(
    stage: Res<Stage>,
    time: Res<Time<Real>>,
    mut lesson: ResMut<Lesson>,
    mut net: ResMut<Net>,
) {
    let state = &*stage.confirmed;
    let seated = dummy(state);
    let has_work = lesson.step.is_some() || seated.is_some_and(|dummy| dummy.came_for_a_lesson);
    if stage.source != Source::Live || !has_work {
        return;
    }
    let in_charge = net.participants().iter().any(|it| it.you && it.in_charge);
    let seated = seated.filter(|_| in_charge);
    // A dummy must be gone before a match starts, or it would take part.
    let is_match_near = state.seated_players().any(|(_, player)| player.ready);
    let has_room = seated.is_some() || state.players.iter().any(Option::is_none);
    let can_have_one = in_charge && has_room && !is_match_near && !lesson.is_hidden;
    let wanted = lesson.step().and_then(Step::dummy).filter(|_| can_have_one);
    lesson.has_dummy = wanted.is_some();

    lesson.next_command_in_s -= time.delta_secs();
    if lesson.next_command_in_s > 0.0 {
        return;
    }
    let outcome = match (seated, wanted) {
        (None, Some(kind)) => net.add_bot(Profile {
            name: DUMMY_NAME.into(),
            bot: Some(kind),
        }),
        (Some(dummy), Some(kind)) if dummy.kind != kind => {
            let seat = dummy.seat;
            net.send_command(Command::SetBot { seat, kind })
        }
        (Some(dummy), None) if dummy.came_for_a_lesson => net.remove_bot(net_seat(dummy.seat)),
        _ => return,
    };
    // A command that was refused is sent again sooner.
    lesson.next_command_in_s = outcome.map_or(COMMAND_S / 2.0, |()| COMMAND_S);
}
