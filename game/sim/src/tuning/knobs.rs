//! Reaches any number of the tuning by its dotted name, such as `side.active.first`.

use serde::Serialize;

use crate::Tuning;

/// One number of the tuning, as a slider would show it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Knob {
    pub name: String,
    pub value: f32,
    pub least: f32,
    pub most: f32,
    /// Takes whole numbers only.
    pub whole: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TuningError {
    #[error("no tuning number is called {0:?}")]
    UnknownName(String),
    #[error("{name} must be from {least} to {most}, not {value}")]
    OutOfRange {
        name: String,
        value: f32,
        least: f32,
        most: f32,
    },
}

impl Tuning {
    /// Every number, in the table's order.
    pub fn knobs(&self) -> Vec<Knob> {
        let mut knobs = Vec::new();
        self.list("", (0.0, 0.0), &mut knobs);
        knobs
    }

    /// Sets one number, rounding it if it counts ticks, and gives what it has become.
    pub fn set(&mut self, name: &str, value: f32) -> Result<f32, TuningError> {
        let unknown = || TuningError::UnknownName(name.chars().take(64).collect());
        let (number, (least, most)) = self.find(Some(name), (0.0, 0.0)).ok_or_else(unknown)?;
        if !(least..=most).contains(&value) {
            return Err(TuningError::OutOfRange {
                name: name.to_owned(),
                value,
                least,
                most,
            });
        }
        Ok(match number {
            Number::Real(number) => {
                // Adding zero turns -0 into 0, which would compare equal and act differently.
                *number = value + 0.0;
                *number
            }
            Number::Whole(number) => {
                *number = libm::roundf(value) as u16;
                (*number).into()
            }
        })
    }
}

pub(super) type Bounds = (f32, f32);

pub(super) enum Number<'a> {
    Real(&'a mut f32),
    Whole(&'a mut u16),
}

/// A number, or a group of them. `bounds` are those that its parent gives it.
pub(super) trait Tunable {
    fn list(&self, name: &str, bounds: Bounds, knobs: &mut Vec<Knob>);
    /// `path` is what is left of the name.
    fn find(&mut self, path: Option<&str>, bounds: Bounds) -> Option<(Number<'_>, Bounds)>;
}

impl Tunable for f32 {
    fn list(&self, name: &str, (least, most): Bounds, knobs: &mut Vec<Knob>) {
        knobs.push(Knob {
            name: name.to_owned(),
            value: *self,
            least,
            most,
            whole: false,
        });
    }

    fn find(&mut self, path: Option<&str>, bounds: Bounds) -> Option<(Number<'_>, Bounds)> {
        path.is_none().then_some((Number::Real(self), bounds))
    }
}

impl Tunable for u16 {
    fn list(&self, name: &str, (least, most): Bounds, knobs: &mut Vec<Knob>) {
        knobs.push(Knob {
            name: name.to_owned(),
            value: (*self).into(),
            least,
            most,
            whole: true,
        });
    }

    fn find(&mut self, path: Option<&str>, bounds: Bounds) -> Option<(Number<'_>, Bounds)> {
        path.is_none().then_some((Number::Whole(self), bounds))
    }
}

pub(super) fn dotted(group: &str, field: &str) -> String {
    if group.is_empty() {
        field.to_owned()
    } else {
        format!("{group}.{field}")
    }
}

/// Declares structs of numbers, each followed by `[least, most]`, and of other such structs.
macro_rules! tunable {
    (@bounds) => { (0.0, 0.0) };
    (@bounds $least:literal, $most:literal) => { ($least as f32, $most as f32) };
    ($(
        $(#[$group_doc:meta])*
        pub struct $group:ident {
            $($(#[$doc:meta])* $field:ident: $kind:ident $([$least:literal, $most:literal])?,)*
        }
    )*) => {$(
        $(#[$group_doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $group {
            $($(#[$doc])* pub $field: $kind,)*
        }

        impl Tunable for $group {
            fn list(&self, name: &str, _: Bounds, knobs: &mut Vec<Knob>) {
                $(self.$field.list(
                    &dotted(name, stringify!($field)),
                    tunable!(@bounds $($least, $most)?),
                    knobs,
                );)*
            }

            fn find(&mut self, path: Option<&str>, _: Bounds) -> Option<(Number<'_>, Bounds)> {
                let mut parts = path?.splitn(2, '.');
                match parts.next()? {
                    $(stringify!($field) => {
                        self.$field.find(parts.next(), tunable!(@bounds $($least, $most)?))
                    })*
                    _ => None,
                }
            }
        }
    )*};
}
pub(super) use tunable;
