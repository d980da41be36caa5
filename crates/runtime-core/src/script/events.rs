//! The events that a script can handle with `on`.

/// Who may handle an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Anyone,
    Objects,
}

#[derive(Debug)]
pub struct EventInfo {
    pub name: &'static str,
    /// Names and types. A handler may leave out the last ones.
    pub params: &'static [(&'static str, &'static str)],
    pub audience: Audience,
    pub may_wait: bool,
    pub doc: &'static str,
}

impl EventInfo {
    /// As it is written after `on`.
    pub fn signature(&self) -> String {
        let params: Vec<_> = self.params.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
        if params.is_empty() {
            self.name.to_owned()
        } else {
            format!("{}({})", self.name, params.join(", "))
        }
    }
}

macro_rules! events {
    ($(#[doc = $doc:literal] $event:ident $name:ident($($param:ident: $ty:ident),*) $audience:ident $may_wait:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Event {
            $(#[doc = $doc] $event),*
        }

        impl Event {
            pub const ALL: &[Self] = &[$(Self::$event),*];

            pub fn info(self) -> &'static EventInfo {
                const TABLE: &[EventInfo] = &[$(EventInfo {
                    name: stringify!($name),
                    params: &[$((stringify!($param), stringify!($ty))),*],
                    audience: Audience::$audience,
                    may_wait: $may_wait,
                    doc: $doc.trim_ascii(),
                }),*];
                &TABLE[self as usize]
            }
        }
    };
}

events! {
    /// The game's runs on frame 0. An object's runs inside `spawn`.
    Setup setup() Anyone false;
    /// A level has loaded. `in_level` stays 0 until every such handler ends.
    ActInit act_init() Anyone true;
    /// Once a frame.
    Update update() Anyone false;
    /// Once for each screen of a drawn frame. It may paint and print, but not change the state.
    Draw draw() Anyone false;
    /// A key or button went down in this frame.
    KeyPressed key_pressed() Anyone true;
    /// A key or button is still down.
    KeyHeld key_held() Anyone true;
    /// A key or button came up in this frame.
    KeyReleased key_released() Anyone true;
    /// A key or button that is down repeats in this frame.
    KeyRepeated key_repeated() Anyone true;
    /// The song reached a `Zxx` effect, whose `xx` is in `xm_effect_param`.
    XmEvent xm_event() Anyone true;
    /// An adventure's cycle is due.
    Cycle cycle() Anyone true;
    /// A script has ended in a fault, which `error_code` and `error_information` describe. With this handler, the game goes on.
    Error error() Anyone true;
    /// The object's box overlaps that of another. The parameter's type chooses which kinds count.
    Touch touch(other: Object) Objects true;
    /// The player talked to this object.
    Talk talk() Objects true;
    /// A player or a camera came into this boundary.
    Enter enter(player: int) Objects true;
    /// A player or a camera is in this boundary.
    Inside inside(player: int) Objects true;
    /// A player or a camera left this boundary.
    Leave leave(player: int) Objects true;
}

/// What a watched variable did over the previous frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Changed = 1,
    Pressed = 2,
    Released = 4,
    Held = 8,
}

impl Change {
    pub const NAMES: [(&str, Self); 4] = [
        ("changed", Self::Changed),
        ("pressed", Self::Pressed),
        ("released", Self::Released),
        ("held", Self::Held),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let name = crate::registers::loose(name);
        Self::NAMES.into_iter().find(|(known, _)| *known == name).map(|(_, change)| change)
    }
}

/// An event, or a change of one variable. The first triggers are the events, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trigger(pub(super) u32);

impl From<Event> for Trigger {
    fn from(event: Event) -> Self {
        Self(event as u32)
    }
}
