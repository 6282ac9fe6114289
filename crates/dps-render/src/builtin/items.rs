//! The look of each item without assets: a silhouette for its kind, in the colour of its material.

use super::palette::dye_color;
use super::{Material, Pattern, Swatch, color_for_name, longest_match};
use crate::color::Rgba;
use crate::pose::DisplayTransform;

const HANDLE: Rgba = Rgba::rgb(0x7a5a30);

const SILHOUETTES: [(&str, Silhouette); 10] = [
    ("sword spear trident", Silhouette::Sword),
    ("pickaxe", Silhouette::Pickaxe),
    ("axe hoe", Silhouette::Axe),
    ("shovel mace arrow brush", Silhouette::Shovel),
    ("stick rod bone bow crossbow feather", Silhouette::Rod),
    ("ingot brick bread", Silhouette::Ingot),
    ("apple pearl eye ball snowball egg clock compass cookie charge disc coal nugget", Silhouette::Ball),
    ("book paper map template", Silhouette::Sheet),
    ("potion bottle bucket", Silhouette::Flask),
    ("helmet chestplate leggings boots armor elytra shield", Silhouette::Shield),
];

/// Colours of things that are not also blocks.
const COLORS: [(&str, u32); 11] = [
    ("wooden stick bow crossbow fishing_rod book shield", 0x9a7440),
    ("golden blaze clock totem", 0xf6d240),
    ("leather bread cookie", 0xb4733c),
    ("apple beef berries", 0xd42a26),
    ("ender", 0x1f8a74),
    ("bone paper feather snowball egg map string sugar star", 0xeceadf),
    ("potion bottle", 0xd85ac0),
    ("bucket chainmail arrow compass shears flint", 0xb4b6ba),
    ("carrot", 0xf08a22),
    ("trident", 0x5aa898),
    ("disc", 0x34343a),
];

/// The outline of a kind of item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Silhouette {
    Sword,
    Pickaxe,
    Axe,
    Shovel,
    Rod,
    Ingot,
    Ball,
    Sheet,
    Flask,
    Shield,
    Gem,
}

impl Silhouette {
    /// The colour where there is material, with the accent along its lower right edge.
    pub(super) fn texel(self, x: u32, y: u32, color: Rgba, accent: Rgba) -> Rgba {
        let (x, y) = (x as i32, y as i32);
        if !self.has_material(x, y) {
            let is_tool = matches!(self, Self::Sword | Self::Pickaxe | Self::Axe | Self::Shovel);
            let on_handle = is_tool && (15..=16).contains(&(x + y)) && (-12..=7).contains(&(x - y));
            return if on_handle { HANDLE.shaded(if x + y == 15 { 1.0 } else { 0.75 }) } else { Rgba::CLEAR };
        }
        match (self.has_material(x + 1, y) && self.has_material(x, y + 1), self.has_material(x, y - 1)) {
            (false, _) => accent,
            (true, false) => color.mixed(Rgba::WHITE, 0.45),
            (true, true) => color,
        }
    }

    fn has_material(self, x: i32, y: i32) -> bool {
        // Tools lie on the diagonal, with their tips at the top right.
        let (along, across) = (x - y, x + y - 15);
        let (right, down) = (2 * x - 15, 2 * y - 15);
        match self {
            Self::Sword => {
                (across.abs() <= 1 && (-5..=13).contains(&along))
                    || (across.abs() <= 5 && (-7..=-6).contains(&along))
            }
            Self::Pickaxe => across.abs() <= 9 && (6..=9).contains(&(along + across * across / 14)),
            Self::Axe => (-7..=2).contains(&across) && (along - 6).abs() <= 2 - across.min(0) / 3,
            Self::Shovel => across.abs() <= 3 && along >= 4 && along + across.abs() <= 13,
            Self::Rod => (0..=1).contains(&across) && along.abs() <= 12,
            Self::Ingot => (down + right / 3).abs() <= 6 && right.abs() <= 13,
            Self::Ball => right * right + down * down <= 125,
            Self::Sheet => right.abs() <= 9 && down.abs() <= 13,
            Self::Flask => {
                right * right + (down - 4).pow(2) <= 100 || (right.abs() <= 3 && (1..6).contains(&y))
            }
            Self::Shield => y >= 2 && right.abs() <= 11 && right.abs() + down <= 16,
            Self::Gem => y >= 3 && right.abs() + (down + 2).abs() <= 14,
        }
    }
}

/// The sprite of an item that is not a block.
pub(crate) fn item_swatch(name: &str) -> Swatch {
    let material = name.split('_').next().filter(|first| *first == "golden").unwrap_or(name);
    let color = longest_match(material, COLORS).map(Rgba::rgb);
    let color = color.or_else(|| Material::known(name).map(|material| material.sides.color.with_alpha(255)));
    let color = color.or_else(|| dye_color(name)).unwrap_or_else(|| color_for_name(name));
    Swatch::new(Pattern::Item(longest_match(name, SILHOUETTES).unwrap_or(Silhouette::Gem)), color)
}

/// How a flat item or a block is posed in a context, when it has no model to say.
pub(crate) fn item_display_transform(context: &str, flat: bool) -> DisplayTransform {
    let (rotation, translation, scale) = match (context.split('_').next().unwrap_or(context), flat) {
        ("ground", true) => ([0.0; 3], [0.0, 2.0, 0.0], 0.5),
        ("ground", false) => ([0.0; 3], [0.0, 3.0, 0.0], 0.25),
        ("head", true) => ([0.0, 180.0, 0.0], [0.0, 13.0, 7.0], 1.0),
        ("fixed", true) => ([0.0, 180.0, 0.0], [0.0; 3], 1.0),
        ("fixed", false) => ([0.0; 3], [0.0; 3], 0.5),
        ("gui", false) => ([30.0, 225.0, 0.0], [0.0; 3], 0.625),
        ("thirdperson", true) => ([0.0; 3], [0.0, 3.0, 1.0], 0.55),
        ("thirdperson", false) => ([75.0, 45.0, 0.0], [0.0, 2.5, 0.0], 0.375),
        ("firstperson", true) => ([0.0, -90.0, 25.0], [1.13, 3.2, 1.13], 0.68),
        ("firstperson", false) => ([0.0, 45.0, 0.0], [0.0; 3], 0.4),
        _ => return DisplayTransform::default(),
    };
    DisplayTransform { rotation, translation, scale: [scale; 3] }
}
