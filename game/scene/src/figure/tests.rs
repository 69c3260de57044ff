//! What every animation must hold to, checked on the skinned mesh as it is drawn.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use moonspire_sim::glam::{Mat4, Vec3, Vec3Swizzles, vec3};
use moonspire_sim::{
    Action, AttackKind, BLADE_LENGTH, Bot, BotKind, Gait, State, TICK_SECONDS, Tuning,
};

use super::animator::Animator;
use super::mesh::{FigureVertex, Meshes};
use super::moment::moment;
use super::posed::Figure;
use super::scripts::{FOE, HERO, Script, scripts};
use super::skeleton::{CHEST, HEAD, HIPS, SIDES, Skeleton};
use crate::stage::Stage;

const WIND: Vec3 = vec3(5.0, 0.0, 2.0);
static MODELS: LazyLock<(Meshes, Skeleton)> =
    LazyLock::new(|| (Meshes::full(), super::load::skeleton()));

impl Script {
    /// Lets bots play both sides, for as long as the hero has a fighter.
    fn left_to_bots(mut self, kind: BotKind, seed: u64) -> Self {
        let mut bots =
            [HERO, FOE].map(|seat| (seat, Bot::new(kind, seed * 2 + seat.index() as u64)));
        for _ in 0..900 {
            for (seat, bot) in &mut bots {
                self.frame.inputs[*seat] = bot.input(self.last(), *seat);
            }
            self = self.wait(1);
            if self.last().fighter(HERO).is_none() {
                self.states.pop();
                break;
            }
        }
        self
    }
}

fn every_script() -> Vec<(&'static str, Script)> {
    let duel = |kind, seed| Script::new(6.0).left_to_bots(kind, seed);
    let mut scripts = scripts();
    scripts.push(("easy bots", duel(BotKind::Easy, 1)));
    scripts.push(("hard bots", duel(BotKind::Hard, 2)));
    scripts
}

fn pose(animator: &mut Animator, state: &State, seconds: f32) -> Figure {
    let stage = Stage::of(Arc::new(state.clone()));
    animator.pose(&MODELS.1, moment(&stage, HERO).unwrap(), seconds, WIND)
}

fn hero(state: &State) -> Figure {
    pose(&mut Animator::default(), state, 0.0)
}

fn hero_halfway(previous: &State, current: &State) -> Figure {
    let mut stage = Stage::of(Arc::new(current.clone()));
    (stage.previous, stage.blend) = (Arc::new(previous.clone()), 0.5);
    Animator::default().pose(&MODELS.1, moment(&stage, HERO).unwrap(), 0.0, WIND)
}

fn joint(figure: &Figure, joint: usize) -> Vec3 {
    figure.joints[joint].transform_point3(MODELS.1.bind[joint])
}

/// The mesh's vertices that follow this joint alone, as drawn.
fn skin(figure: &Figure, joint: usize) -> impl Iterator<Item = Vec3> {
    let follows = move |vertex: &&FigureVertex| {
        usize::from(vertex.joints[0]) == joint && vertex.weights[0] == 1.0
    };
    let vertices = MODELS.0.body.vertices.iter().filter(follows);
    vertices.map(move |vertex| figure.joints[joint].transform_point3(vertex.position.into()))
}

fn lowest(figure: &Figure, joint: usize) -> f32 {
    skin(figure, joint)
        .map(|point| point.y)
        .reduce(f32::min)
        .unwrap()
}

/// The cross-guard, and the farthest point of the sword's mesh.
fn drawn_blade(sword: Mat4) -> [Vec3; 2] {
    let vertices = MODELS.0.sword.vertices.iter();
    let points = vertices.map(|vertex| Vec3::from(vertex.position));
    let tip = points.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    [Vec3::ZERO, tip].map(|point| sword.transform_point3(point))
}

#[test]
fn the_scripts_show_every_action() {
    let scripts = scripts();
    let states = scripts.iter().flat_map(|(_, script)| &script.states);
    let names = states.map(|state| state.fighter(HERO).unwrap().action_name());
    let shown = Vec::from_iter(names.collect::<BTreeSet<_>>()).join(" ");
    let all = "blocking dead down falling flung guarding idle moving reversing rising roll side \
               skidding staggered teching throwing vertical";
    assert_eq!(shown, all);
}

#[test]
fn the_same_state_gives_the_same_pose_whatever_was_shown_before() {
    let mut seasoned = Animator::default();
    for (name, script) in every_script() {
        for state in script.states.iter().rev().step_by(3) {
            let mut figure = pose(&mut seasoned, state, TICK_SECONDS);
            figure.feet.iter_mut().for_each(|foot| foot.landed = false);
            let copy = State::from_bytes(&state.to_bytes()).unwrap();
            assert_eq!(figure, hero(&copy), "{name} at {}", state.tick);
        }
    }
}

#[test]
fn the_drawn_blade_is_the_hitting_one_on_every_active_tick_of_any_tuning() {
    let windows = [(1.0, 3.0), (12.0, 50.0), (48.0, 52.0)].map(Some);
    let retimings = |kind| [None].into_iter().chain(windows).map(move |it| (kind, it));
    for (kind, retiming) in AttackKind::ALL.into_iter().flat_map(retimings) {
        let mut tuning = Tuning::default();
        if let Some((first, last)) = retiming {
            for (knob, value) in [
                ("active.first", first),
                ("active.last", last),
                ("swing_height", 1.4),
            ] {
                let name = format!("{}.{knob}", kind.name());
                tuning.set(&name, value).unwrap();
            }
        }
        let script = Script::new(12.0)
            .locked()
            .arrange(|state| state.tuning = tuning.into());
        let script = script
            .push(1.0, 0.0, Gait::Run)
            .wait(20)
            .press(HERO, kind)
            .wait(70);
        let mut checked = 0;
        for state in &script.states {
            let fighter = state.fighter(HERO).unwrap();
            let active = state.tuning.attack(kind).active;
            let blade = fighter.blade(&state.tuning);
            let Some(blade) = blade.filter(|_| active.contains(fighter.action_ticks)) else {
                continue;
            };
            let [hilt, tip] = drawn_blade(hero(state).sword.unwrap());
            let gap = hilt.distance(blade.hilt).max(tip.distance(blade.tip));
            let tick = fighter.action_ticks;
            assert!(gap < 0.01, "{kind:?} is {gap} m off at {tick}");
            checked += 1;
        }
        let active = script.last().tuning.attack(kind).active;
        assert_eq!(checked, active.last - active.first + 1, "{kind:?}");
    }
}

#[test]
fn a_planted_foot_stays_on_its_spot_except_in_a_skid() {
    for (name, script) in every_script() {
        let mut planted = 0;
        for pair in script.states.windows(2) {
            let action = pair[1].fighter(HERO).unwrap().action;
            let (from, to) = (&pair[0], &pair[1]);
            let frames = [hero(from), hero_halfway(from, to), hero(to)];
            for side in 0..2 {
                let feet = frames.each_ref().map(|figure| figure.feet[side]);
                let is_sliding = matches!(
                    action,
                    Action::Skidding | Action::Reversing | Action::Flung { .. }
                );
                if is_sliding || !feet.iter().all(|foot| foot.planted) {
                    continue;
                }
                planted += 1;
                for foot in feet {
                    let slid = foot.position.xz().distance(feet[0].position.xz());
                    assert!(slid < 0.001, "{name}: slid {slid} m at {}", pair[1].tick);
                }
            }
        }
        assert!(
            planted * 4 > script.states.len() / 2,
            "{name}: hardly touches the floor"
        );
    }
}

#[test]
fn nothing_sinks_into_the_floor_and_a_planted_sole_touches_it() {
    for (name, script) in every_script() {
        for state in &script.states {
            if state.fighter(HERO).unwrap().action == Action::Falling {
                continue;
            }
            let (figure, at) = (hero(state), state.tick);
            for (foot, side) in figure.feet.iter().zip(SIDES) {
                let sole = lowest(&figure, side.leg + 2);
                assert!(sole > -0.012, "{name}: a boot is at {sole} m at {at}");
                assert!(
                    !foot.planted || sole < 0.015,
                    "{name}: a boot floats at {sole} m at {at}"
                );
            }
            let helmet = lowest(&figure, HEAD);
            assert!(
                helmet > -0.08,
                "{name}: the helmet is at {helmet} m at {at}"
            );
        }
    }
}

#[test]
fn no_crest_goes_through_the_floor_or_leaves_its_helmet() {
    let low = [
        "roll",
        "free roll",
        "on its back",
        "on its front",
        "tech back",
    ];
    let scripts = scripts().into_iter().filter(|it| low.contains(&it.0));
    for ((name, script), helmet) in scripts.flat_map(|it| (0..8).map(move |n| (it.clone(), n))) {
        for state in script.states.iter().step_by(2) {
            let stage = Stage::of(Arc::new(state.clone()));
            let mut moment = moment(&stage, HERO).unwrap();
            moment.look = super::LOOKS[helmet];
            let figure = Animator::default().pose(&MODELS.1, moment, 0.0, WIND);
            let drawn = MODELS.0.crests[helmet].vertices.iter().map(|vertex| {
                let pull = |(joint, weight): (u8, f32)| {
                    figure.joints[usize::from(joint)].transform_point3(vertex.position.into())
                        * weight
                };
                vertex
                    .joints
                    .into_iter()
                    .zip(vertex.weights)
                    .map(pull)
                    .sum::<Vec3>()
            });
            let (low, gap) = drawn.fold((f32::MAX, f32::MAX), |(low, gap), point| {
                (low.min(point.y), gap.min(point.distance(figure.head)))
            });
            let at = (name, moment.look.crest_name, state.tick);
            assert!(low > -0.05, "{at:?}: at a height of {low} m");
            assert!(gap < 0.33, "{at:?}: {gap} m from the helmet's middle");
        }
    }
}

#[test]
fn a_roll_is_a_ball() {
    let script = Script::new(-15.0).press(HERO, AttackKind::Roll).wait(28);
    for state in &script.states[17..] {
        let figure = hero(state);
        let parts = (0..MODELS.1.bind.len()).flat_map(|joint| skin(&figure, joint));
        let parts = Vec::from_iter(parts);
        let [low, high] =
            [Vec3::min, Vec3::max].map(|it| parts.iter().copied().reduce(it).unwrap());
        let size = high - low;
        assert!(size.max_element() < 1.4, "{size} at {}", state.tick);
    }
}

#[test]
fn a_fighter_is_pale_for_as_long_as_it_is_protected() {
    let script = Script::new(2.0)
        .locked()
        .press(FOE, AttackKind::Side)
        .wait(200);
    let mut pale = 0;
    for state in &script.states {
        let (fighter, flash) = (state.fighter(HERO).unwrap(), hero(state).flash);
        if fighter.is_upright() {
            assert_eq!(flash > 0.0, !fighter.can_be_hit(), "at {}", state.tick);
            assert!(flash < 0.5, "it has lost its colour at {}", state.tick);
            pale += usize::from(flash > 0.3);
        }
    }
    assert!(pale > 20, "pale for {pale} ticks");

    let away = |state: &mut State| state.players[HERO].as_mut().unwrap().away = true;
    assert!(hero(Script::new(9.0).arrange(away).wait(90).last()).flash > 0.3);
}

#[test]
fn limbs_keep_near_their_length_and_the_body_never_jumps() {
    for (name, script) in every_script() {
        for pair in script.states.windows(2) {
            let ([before, now], at) = ([hero(&pair[0]), hero(&pair[1])], pair[1].tick);
            for root in SIDES.iter().flat_map(|side| [side.arm, side.leg]) {
                let span = joint(&now, root).distance(joint(&now, root + 2));
                let stretch = span / MODELS.1.limb_length(root);
                assert!(
                    stretch < 1.3,
                    "{name}: joint {root} stretches {stretch} times at {at}"
                );
            }
            if before.position.distance(now.position) < 1.0 && now.flash < 1.0 {
                for part in [HIPS, CHEST, HEAD] {
                    let own = |figure: &Figure| joint(figure, part) - figure.position;
                    let moved = own(&before).distance(own(&now));
                    assert!(moved < 0.3, "{name}: joint {part} jumps {moved} m at {at}");
                }
            }
        }
    }
}

#[test]
fn each_wind_up_has_an_outline_of_its_own_from_its_sixth_tick() {
    for kind in AttackKind::ALL {
        let script = Script::new(3.0).locked().press(HERO, kind);
        let cuts_at = usize::from(script.last().tuning.attack(kind).active.first);
        let rolls_until = usize::from(script.last().tuning.roll.moves.last) - 6;
        let script = script.wait(cuts_at.min(rolls_until) - 4);
        for state in &script.states[7..] {
            let figure = hero(state);
            let [hilt, tip] = drawn_blade(figure.sword.unwrap());
            let raised = (tip - hilt).y / BLADE_LENGTH > 0.7;
            let hips = joint(&figure, HIPS);
            let tumbling = (figure.head - hips).normalize().y < 0.6 || hips.y < 0.35;
            let named = match (raised, tumbling) {
                (_, true) => AttackKind::Roll,
                (true, _) => AttackKind::Vertical,
                _ => AttackKind::Side,
            };
            assert_eq!(named, kind, "at {}", state.tick);
        }
    }
}

#[test]
fn a_correction_is_smoothed_and_then_leaves_no_trace() {
    let running = Script::new(-15.0).push(0.0, 1.0, Gait::Run).wait(30);
    let guessed = running.clone().wait(14);
    let truth = running.press(HERO, AttackKind::Vertical).let_go().wait(70);
    let (shown, truth) = (guessed.last(), &truth.states[guessed.states.len() - 1..]);
    let gap = |a: &Figure, b: &Figure| {
        let tip = |figure: &Figure| drawn_blade(figure.sword.unwrap())[1];
        a.head.distance(b.head).max(tip(a).distance(tip(b)))
    };
    assert!(gap(&hero(shown), &hero(&truth[0])) > 1.0);

    let mut animator = Animator::default();
    let states = [shown, &truth[0], &truth[0]].map(|state| Arc::new(state.clone()));
    animator.correct(HERO, states.each_ref());
    let mut show = |state, seconds| pose(&mut animator, state, seconds);
    assert!(gap(&show(&truth[0], 0.0), &hero(shown)) < 0.1);
    let gap_at = |state| gap(&show(state, TICK_SECONDS), &hero(state));
    let gaps = Vec::from_iter(truth[1..].iter().map(gap_at));
    assert!(gaps[0] > 0.5 && gaps[14] < 0.1, "{gaps:?}");
    assert_eq!(gaps[40], 0.0);
}

#[test]
fn a_step_that_a_rollback_shows_again_lands_once() {
    let states = Script::new(-15.0)
        .push(0.0, 1.0, Gait::Run)
        .wait(120)
        .states;
    let landings = |frames: Vec<&State>| {
        let seconds = 2.0 / frames.len() as f32;
        let mut animator = Animator::default();
        let show = |state| pose(&mut animator, state, seconds).feet;
        frames
            .into_iter()
            .flat_map(show)
            .filter(|foot| foot.landed)
            .count()
    };
    let once = landings(states.iter().collect());
    assert!((7..=9).contains(&once), "{once} steps in two seconds");
    let shaken = states.windows(2).flat_map(|it| [&it[1], &it[0], &it[1]]);
    assert_eq!(landings(shaken.collect()), once);
}

#[test]
fn the_trail_lies_on_the_path_that_the_blade_swept() {
    for kind in AttackKind::ALL {
        let script = Script::new(12.0).locked().press(HERO, kind);
        let last = usize::from(script.last().tuning.attack(kind).active.last);
        let script = script.wait(last + 1);
        let trail = hero(script.last()).trail;
        for state in script.states.iter().rev().take(4) {
            let blade = state.fighter(HERO).unwrap().blade(&state.tuning).unwrap();
            let gaps = trail.iter().map(|edge| edge.tip.distance(blade.tip));
            let gap = gaps.reduce(f32::min);
            assert!(gap.unwrap() < 0.2, "{kind:?}: {gap:?} m at {}", state.tick);
        }
        assert_eq!(hero(script.wait(8).last()).trail, []);
    }
}
