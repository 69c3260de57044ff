//! The first minute: a lesson against the dummy.

use bevy::prelude::*;

use crate::shell::OnCall;

pub(crate) fn plugin(app: &mut App) {
    app.on_call("lesson.start", |_: In<()>| {});
}
