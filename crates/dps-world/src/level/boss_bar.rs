//! Custom boss bars.

use std::collections::BTreeSet;

use dps_model::named_enum;
use dps_model::text::Text;
use smol_str::SmolStr;

named_enum! {
    /// The colour of a boss bar.
    pub enum BossBarColor("boss bar color") {
        Pink = "pink",
        Blue = "blue",
        Red = "red",
        Green = "green",
        Yellow = "yellow",
        Purple = "purple",
        White = "white",
    }
}

named_enum! {
    /// How a boss bar is divided.
    pub enum BossBarStyle("boss bar style") {
        Progress = "progress",
        Notched6 = "notched_6",
        Notched10 = "notched_10",
        Notched12 = "notched_12",
        Notched20 = "notched_20",
    }
}

/// A boss bar.
#[derive(Clone, Debug, PartialEq)]
pub struct BossBar {
    /// Its title.
    pub name: Text,
    /// How full it is, which may exceed `max`.
    pub value: i32,
    /// The value at which it is full.
    pub max: i32,
    /// Its colour.
    pub color: BossBarColor,
    /// How it is divided.
    pub style: BossBarStyle,
    /// Whether its players see it.
    pub is_visible: bool,
    /// The names of its players.
    pub players: BTreeSet<SmolStr>,
}

impl BossBar {
    /// A bar as `bossbar add` makes it.
    pub fn new(name: Text) -> Self {
        let (color, style) = (BossBarColor::White, BossBarStyle::Progress);
        Self { name, value: 0, max: 100, color, style, is_visible: true, players: BTreeSet::new() }
    }
}
