//! The space that an entity takes up.

use dps_game::math::{Aabb, Vec3};
use dps_nbt::Tag;

use super::class::Sizing;
use super::{Entity, Family};

/// Width, height and eye height.
#[derive(Clone, Copy)]
struct Size(f32, f32, f32);

impl Size {
    fn scaled(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }

    fn with_usual_eyes(width: f32, height: f32) -> Self {
        Self(width, height, height * 0.85)
    }
}

impl Entity {
    /// Its hitbox.
    pub fn bounding_box(&self) -> Aabb {
        if self.class.is_hanging() {
            return self.hanging_box();
        }
        self.bounding_box_at(self.pos)
    }

    /// The hitbox that it would have if it stood at `pos`.
    #[inline]
    pub fn bounding_box_at(&self, pos: Vec3) -> Aabb {
        let Size(width, height, _) = self.size();
        Aabb::standing_at(pos, width, height)
    }

    /// Whether its hitbox lies within `reach` of its position along each axis.
    pub(crate) fn fits_within(&self, reach: f64) -> bool {
        if self.class.is_hanging() {
            let Aabb { min, max } = self.hanging_box().moved(-self.pos);
            return [min, max].into_iter().flat_map(Vec3::to_array).all(|offset| offset.abs() <= reach);
        }
        let Size(width, height, _) = self.size();
        f64::from(width / 2.0).abs() <= reach && f64::from(height).abs() <= reach
    }

    /// The width of its hitbox.
    pub fn width(&self) -> f32 {
        self.size().0
    }

    /// The height of its hitbox.
    pub fn height(&self) -> f32 {
        self.size().1
    }

    /// How far its eyes are above its feet.
    pub fn eye_height(&self) -> f32 {
        self.size().2
    }

    /// Where its eyes are.
    pub fn eye_pos(&self) -> Vec3 {
        self.pos + Vec3::new(0.0, self.eye_height().into(), 0.0)
    }

    /// Whether a player's aim stops at it, so that it can be hit or used.
    pub fn is_pickable(&self) -> bool {
        match self.family() {
            Family::Interaction | Family::ItemFrame | Family::Painting | Family::Vehicle | Family::Tnt => {
                true
            }
            Family::ArmorStand => !self.flag("Marker"),
            Family::Player => !self.is_spectator(),
            _ => {
                self.living.is_some()
                    || matches!(
                        self.class.name(),
                        "end_crystal"
                            | "falling_block"
                            | "fireball"
                            | "leash_knot"
                            | "shulker_bullet"
                            | "wind_charge"
                    )
            }
        }
    }

    fn size(&self) -> Size {
        let info = self.class.info;
        let standing = Size(info.width, info.height, info.eye_height);
        let posed = match self.family() {
            Family::Interaction => Size::with_usual_eyes(self.float("width"), self.float("height")),
            Family::Cloud => Size::with_usual_eyes(self.float("Radius") * 2.0, 0.5),
            Family::Player if self.player().is_some_and(|player| player.sneaking) => Size(0.6, 1.5, 1.27),
            _ if self.stored.is_empty() || self.living.is_none() => standing,
            Family::ArmorStand if self.is_set("Marker") => Size(0.0, 0.0, 0.0),
            Family::ArmorStand if self.is_set("Small") => Size(info.width * 0.5, info.height * 0.5, 0.9875),
            _ => self.mob_size(standing),
        };
        self.living().map_or(posed, |living| posed.scaled(living.scale()))
    }

    fn mob_size(&self, adult: Size) -> Size {
        let word = |key| self.stored.get(key).and_then(Tag::as_str);
        let size = adult.scaled(self.body_scale());
        match self.class.sizing {
            _ if self.is_baby() => self.baby_size(size),
            Sizing::Mannequin => match word("pose") {
                Some("crouching") => Size(0.6, 1.5, 1.27),
                Some("swimming" | "fall_flying") => Size(0.6, 0.6, 0.4),
                Some("sleeping") => Size(0.2, 0.2, 0.2),
                _ => size,
            },
            Sizing::Salmon if word("type") == Some("small") => size.scaled(0.5),
            Sizing::Salmon if word("type") == Some("large") => size.scaled(1.5),
            _ => size,
        }
    }

    /// Its size against its type's, from age or growth, without the `scale` attribute.
    pub(super) fn body_scale(&self) -> f32 {
        match self.class.sizing {
            _ if self.family() == Family::Cube => (self.int("Size") + 1) as f32,
            Sizing::Phantom => 1.0 + 0.15 * (self.int("size") + self.int("Size")) as f32,
            Sizing::Pufferfish => [0.5, 0.7, 1.0][self.int("PuffState").clamp(0, 2) as usize],
            _ if self.is_baby() => self.class.layout.setting("baby").unwrap_or(0.5),
            _ => 1.0,
        }
    }

    fn baby_size(&self, scaled: Size) -> Size {
        let setting = |name| self.class.layout.setting(name);
        let height = setting("baby_height").unwrap_or(scaled.1);
        let eyes = setting("baby_eyes").unwrap_or(scaled.2 * (height / scaled.1));
        Size(setting("baby_width").unwrap_or(scaled.0), height, eyes)
    }
}
