//! Calls from the page and events for it, both as JSON under a topic.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    #[error("the game has no call named \"{0}\"")]
    UnknownTopic(String),
    #[error("\"{topic}\" was called with a value it cannot read: {cause}")]
    BadArgument { topic: String, cause: String },
    #[error("\"{topic}\" could not answer: {cause}")]
    Failed { topic: String, cause: String },
}

type Handler = Arc<dyn Fn(&mut World, &str) -> Result<String, CallError> + Send + Sync>;

#[derive(Resource, Default)]
struct Handlers(BTreeMap<&'static str, Handler>);

pub trait OnCall {
    /// Answers the page's `game.call(topic, value)` with `system`. A call with no value is `In<()>`.
    fn on_call<T, R, M>(
        &mut self,
        topic: &'static str,
        system: impl IntoSystem<In<T>, R, M> + 'static,
    ) -> &mut Self
    where
        T: DeserializeOwned + 'static,
        R: Serialize + 'static;
}

impl OnCall for App {
    fn on_call<T, R, M>(
        &mut self,
        topic: &'static str,
        system: impl IntoSystem<In<T>, R, M> + 'static,
    ) -> &mut Self
    where
        T: DeserializeOwned + 'static,
        R: Serialize + 'static,
    {
        let system = self.world_mut().register_system(system);
        let handler: Handler = Arc::new(move |world, json| {
            let argument =
                serde_json::from_str(json).map_err(|cause| bad_argument(topic, &cause))?;
            let answer = world
                .run_system_with(system, argument)
                .map_err(|cause| failed(topic, &cause))?;
            serde_json::to_string(&answer).map_err(|cause| failed(topic, &cause))
        });
        let mut handlers = self.world_mut().get_resource_or_init::<Handlers>();
        let earlier = handlers.0.insert(topic, handler);
        assert!(earlier.is_none(), "two systems answer \"{topic}\"");
        self
    }
}

fn bad_argument(topic: &str, cause: &dyn ToString) -> CallError {
    CallError::BadArgument {
        topic: topic.into(),
        cause: cause.to_string(),
    }
}

fn failed(topic: &str, cause: &dyn ToString) -> CallError {
    CallError::Failed {
        topic: topic.into(),
        cause: cause.to_string(),
    }
}

/// Runs the system registered for `topic`, and returns its answer.
pub fn call(world: &mut World, topic: &str, json: &str) -> Result<String, CallError> {
    let handler = world
        .get_resource::<Handlers>()
        .and_then(|handlers| handlers.0.get(topic).cloned())
        .ok_or_else(|| CallError::UnknownTopic(topic.into()))?;
    handler(world, json)
}

/// Events for the page. They wait until the game has returned, so that a listener may call back in.
#[derive(Resource, Default)]
pub struct Outbox(Vec<String>);

impl Outbox {
    /// Reaches the page's `game.on(topic, listener)`.
    pub fn emit(&mut self, topic: &str, value: &impl Serialize) {
        match serde_json::to_string(&(topic, value)) {
            Ok(event) => self.0.push(event),
            Err(cause) => warn!("the event \"{topic}\" is not JSON: {cause}"),
        }
    }

    /// The waiting events, as a JSON array of `[topic, value]` pairs.
    pub fn take(&mut self) -> Option<String> {
        let events = std::mem::take(&mut self.0);
        (!events.is_empty()).then(|| format!("[{}]", events.join(",")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubling_app() -> App {
        let mut app = App::new();
        app.on_call("double", |In(number): In<u32>| number * 2);
        app
    }

    #[test]
    fn a_call_is_answered_by_its_system() {
        assert_eq!(
            call(doubling_app().world_mut(), "double", "21").unwrap(),
            "42"
        );
    }

    #[test]
    fn a_wrong_call_names_its_fault() {
        let mut app = doubling_app();
        let unknown = call(app.world_mut(), "halve", "2").unwrap_err();
        assert!(matches!(unknown, CallError::UnknownTopic(topic) if topic == "halve"));
        let unreadable = call(app.world_mut(), "double", "\"two\"").unwrap_err();
        assert!(unreadable.to_string().contains("expected u32"));
    }

    #[test]
    fn events_are_handed_over_once_and_in_order() {
        let mut outbox = Outbox::default();
        outbox.emit("first", &1);
        outbox.emit("second", &"two");
        assert_eq!(outbox.take().unwrap(), r#"[["first",1],["second","two"]]"#);
        assert_eq!(outbox.take(), None);
    }
}
