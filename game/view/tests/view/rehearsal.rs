//! The fight that is played behind the loading screen.

use moonspire_peer::drill::RollbackDrill;
use moonspire_sim::MAX_FIGHTERS;
use serde_json::json;

use crate::tab::Tab;

#[test]
fn the_rehearsal_sets_every_sword_flying_and_leaves_the_match_alone() {
    let mut tab = Tab::open();
    let before = tab.state().clone();
    tab.call("view.rehearse", json!(null));
    assert_eq!(tab.state(), &before);

    let mut drill = tab.app.world_mut().resource_mut::<RollbackDrill>();
    let swords = drill.roll_back(0).swords.iter().flatten();
    let flying = swords.filter(|sword| !sword.body.is_at_rest());
    assert_eq!(flying.count(), MAX_FIGHTERS);
}
