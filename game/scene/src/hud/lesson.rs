//! The lesson's card.

use bevy::prelude::{Local, ResMut};
use moonspire_bridge::Outbox;
use moonspire_controls::{Hotspots, Shortcut, Verb};
use moonspire_overlay::{Area, Colour, Overlay, Region, TextStyle, icons};
use moonspire_sim::AttackKind;
use moonspire_sim::glam::Vec2;

use super::context::{ANNOUNCE, Hud};
use super::motion::{Fade, Showing};
use super::prompt::Prompt;
use super::widgets::Move;
use crate::lesson::Step;

const WIDEST_PX: f32 = 520.0;
const HEAD_PX: f32 = 28.0;

#[derive(Default)]
pub(super) struct Card {
    showing: Showing<(Step, Prompt)>,
    passed: Fade,
    spoken: Option<Step>,
}

fn attack(hud: &Hud, prompt: Prompt, attack: AttackKind) -> Prompt {
    let Move { name, colour, .. } = Move::attack(attack);
    let prompt = prompt.name(&name.to_lowercase(), colour);
    match (hud.is_touch() && hud.preferences.swipes, attack) {
        (false, _) => prompt.control(&hud.controls, attack.into()),
        (true, AttackKind::Side) => prompt.say("(swipe right)"),
        (true, AttackKind::Vertical) => prompt.say("(swipe up)"),
        (true, AttackKind::Roll) => prompt.say("(swipe left)"),
    }
}

fn instruction(hud: &Hud, step: Step, has_dummy: bool) -> Prompt {
    let controls = &*hud.controls;
    let name = |attack| Move::attack(attack).name.to_lowercase();
    match step {
        Step::Move => Prompt::new("Run about with").movement(controls, hud.preferences.left_handed),
        Step::Strike if has_dummy => attack(
            hud,
            Prompt::new("Run up to the dummy and"),
            AttackKind::Side,
        ),
        Step::Strike => attack(hud, Prompt::new("Two hits kill. Try a"), AttackKind::Side),
        Step::Counter(answer) if has_dummy => {
            let (before, after) = match answer {
                AttackKind::Vertical => ("Go close. As it winds up a sweep,", "over it"),
                AttackKind::Roll => ("Now it leaps. As it jumps,", "from under it"),
                AttackKind::Side => ("Now it rolls. As it dives,", "to cut it off"),
            };
            attack(hud, Prompt::new(before), answer).say(after)
        }
        Step::Counter(answer) => attack(hud, Prompt::new("Try a"), answer)
            .say(&format!("· it beats a {}", name(answer.beats()))),
        Step::Throw if hud.is_touch() && hud.preferences.swipes => {
            Prompt::new("Rest a finger to block, and lift it to throw your sword")
        }
        Step::Throw => Prompt::new("Hold")
            .control(controls, Verb::Throw)
            .say("to block, and let go to throw your sword"),
        Step::Fetch => Prompt::new("Run and fetch your sword. A sidestep dodges a throw"),
        Step::Done if hud.is_touch() => {
            Prompt::new("That is all of it. Invite a friend, or fight a bot")
        }
        Step::Done => Prompt::new("That is all of it. Invite a friend, or press")
            .control(controls, Verb::Ready)
            .say("to fight"),
    }
}

pub(super) fn paint(
    hud: Hud,
    mut overlay: ResMut<Overlay>,
    mut hotspots: ResMut<Hotspots>,
    mut outbox: ResMut<Outbox>,
    mut card: Local<Card>,
) {
    let wanted = hud
        .lesson
        .step()
        .map(|step| (step, instruction(&hud, step, hud.lesson.has_dummy())));
    let spoken = std::mem::replace(&mut card.spoken, hud.lesson.step());
    if let Some((_, prompt)) = wanted.as_ref().filter(|_| spoken != card.spoken) {
        outbox.emit(ANNOUNCE, &prompt.spoken());
    }
    let passed = card
        .passed
        .follow(hud.lesson.has_just_passed(), hud.seconds());
    let Some(((step, prompt), shown)) = card.showing.follow(wanted, hud.seconds()) else {
        return;
    };
    let width = overlay.room(Region::Lesson).size().x.min(WIDEST_PX);
    overlay.faded(shown, |overlay| {
        let size_px = if hud.is_small() { 14.0 } else { 17.0 };
        let block = prompt.wrap(overlay, TextStyle::new(size_px), width - 24.0);
        let size = Vec2::new(width, HEAD_PX + block.size.y + 7.0);
        let Some(place) = overlay.place(Region::Lesson, size) else {
            return;
        };
        let slide = Vec2::Y * (1.0 - shown) * 10.0 * hud.motion_scale();
        let area = Area::at(place.min - slide, size);
        overlay.panel(area, 12.0);
        let border = Colour::GOLD.faded(0.5).mixed(Colour::GOOD, passed);
        overlay.rounded_border(area, 12.0, 1.5, border);
        let middle = area.min.y + HEAD_PX + block.size.y / 2.0;
        block.paint(overlay, area.centre().with_y(middle));
        paint_progress(overlay, area.min + Vec2::new(14.0, 16.0), *step, passed);

        let label = if *step == Step::Done { "Close" } else { "Skip" };

        let is_lit = hotspots.lit == Some(Shortcut::SkipLesson);
        let style =
            TextStyle::new(12.0).coloured(if is_lit { Colour::WHITE } else { Colour::MIST });
        let skip = if hud.is_touch() {
            Prompt::new(label).icon(icons::CROSS, style.colour)
        } else {
            Prompt::new(label).control(&hud.controls, Verb::SkipLesson)
        };
        let block = skip.wrap(overlay, style, width);
        let centre = Vec2::new(area.max.x - 12.0 - block.size.x / 2.0, area.min.y + 16.0);
        block.paint(overlay, centre);
        let button = Area::around(centre, Vec2::new(block.size.x + 24.0, 44.0));
        hotspots.areas.push((button, Shortcut::SkipLesson));
    });
}

fn paint_progress(overlay: &mut Overlay, left: Vec2, current: Step, passed: f32) {
    let style = TextStyle::new(13.0).display().coloured(Colour::GOLD);
    let mut at = left + Vec2::X * (overlay.text("Lesson", left, style) + 14.0);
    let mut is_behind = true;
    for step in Step::ALL.into_iter().filter(|&step| step != Step::Done) {
        is_behind &= step != current;
        if is_behind || (step == current && passed > 0.5) {
            overlay.icon(icons::CHECK, at, 13.0, Colour::GOOD);
        } else if step == current {
            overlay.circle(at, 4.0, Colour::GOLD);
        } else {
            overlay.ring(at, 3.2, 1.2, Colour::MIST.faded(0.7));
        }
        at.x += 15.0;
    }
}
