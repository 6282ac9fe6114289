//! Attributes and their modifiers.

use dps_game::{AttributeId, EntityTypeInfo, Id, Profile};
use dps_model::AttributeOperation;
use dps_nbt::{Compound, Key, List, Tag, compound};
use smol_str::SmolStr;
use uuid::Uuid;

use super::class::Class;
use crate::container::each_element;

/// A change to an attribute's value.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    /// Unique within an attribute. Where modifiers have UUIDs, it is [`Modifier::id_of_uuid`].
    pub id: Id,
    /// The label that goes with a UUID. Empty where modifiers have ids.
    pub name: SmolStr,
    /// What is added, or the factor less one.
    pub amount: f64,
    /// How the amount applies.
    pub operation: AttributeOperation,
    /// Whether it comes from equipment or the game mode, and so is not saved.
    pub is_transient: bool,
}

impl Modifier {
    /// A modifier known by an id.
    pub fn new(id: Id, amount: f64, operation: AttributeOperation) -> Self {
        Self { id, name: SmolStr::default(), amount, operation, is_transient: false }
    }

    /// A modifier known by a UUID, as in old versions.
    pub fn with_uuid(uuid: Uuid, name: &str, amount: f64, operation: AttributeOperation) -> Self {
        Self { name: name.into(), ..Self::new(Self::id_of_uuid(uuid), amount, operation) }
    }

    /// The id that stands for a UUID.
    pub fn id_of_uuid(uuid: Uuid) -> Id {
        Id::minecraft(&uuid.to_string())
    }

    /// Reads any of the forms that entities and items have saved.
    pub(super) fn from_nbt(nbt: &Compound) -> Option<Self> {
        let either = |new, old| nbt.get(new).or_else(|| nbt.get(old));
        let amount = either("amount", "Amount")?.as_f64()?;
        let operation = match either("operation", "Operation")? {
            Tag::String(name) => AttributeOperation::from_name(name)?,
            number => *AttributeOperation::ALL.get(usize::try_from(number.as_i32()?).ok()?)?,
        };
        if let Some(id) = nbt.get("id") {
            return Some(Self::new(Id::parse(id.as_str()?).ok()?, amount, operation));
        }
        let name = either("name", "Name").and_then(Tag::as_str).unwrap_or_default();
        Some(Self::with_uuid(either("uuid", "UUID")?.as_uuid()?, name, amount, operation))
    }

    fn to_nbt(&self, profile: &Profile) -> Compound {
        if profile.has_modifier_ids() {
            return compound! {"id" => &self.id, "amount" => self.amount, "operation" => self.operation.name()};
        }
        compound! {
            "Name" => self.name.as_str(),
            "Amount" => self.amount,
            "Operation" => self.operation as i32,
            "UUID" => Uuid::try_parse(self.id.path()).unwrap_or_default(),
        }
    }
}

/// An attribute that has been given a base value or a modifier.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    /// Which attribute.
    pub id: AttributeId,
    /// The base value, if one was set.
    pub base: Option<f64>,
    /// In the order they were added.
    pub modifiers: Vec<Modifier>,
}

/// The attributes that every tick reads. Each type knows their ids and usual values.
#[derive(Clone, Copy, Debug)]
pub enum CommonAttribute {
    AirDragModifier,
    Bounciness,
    FrictionModifier,
    Gravity,
    MaxHealth,
    Scale,
    StepHeight,
}

/// The id and the usual value of each [`CommonAttribute`] that a type has.
pub(super) type CommonAttributes = [Option<(AttributeId, f64)>; CommonAttribute::NAMES.len()];

impl CommonAttribute {
    const NAMES: [&str; 7] = [
        "air_drag_modifier",
        "bounciness",
        "friction_modifier",
        "gravity",
        "max_health",
        "scale",
        "step_height",
    ];

    pub(super) fn of_type(profile: &Profile, info: &EntityTypeInfo) -> CommonAttributes {
        Self::NAMES.map(|name| {
            let id = profile.attributes().get_unprefixed(name)?;
            Some((id, within_range(profile, id, info.base_attribute(id)?)))
        })
    }
}

fn within_range(profile: &Profile, id: AttributeId, value: f64) -> f64 {
    let range = &profile.attributes()[id];
    value.max(range.min).min(range.max)
}

/// The attributes of one entity. Methods give `None` or false for those that its type lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Attributes {
    class: &'static Class,
    changed: Vec<Attribute>,
}

impl Attributes {
    pub(super) fn new(class: &'static Class) -> Self {
        Self { class, changed: Vec::new() }
    }

    /// The attributes that have been given a base value or a modifier.
    #[inline]
    pub fn changed(&self) -> &[Attribute] {
        &self.changed
    }

    /// Whether the entity has this attribute.
    pub fn has(&self, id: AttributeId) -> bool {
        self.default_base(id).is_some()
    }

    /// The base value of the entity's type.
    pub fn default_base(&self, id: AttributeId) -> Option<f64> {
        self.class.info.base_attribute(id)
    }

    /// The value before modifiers.
    pub fn base(&self, id: AttributeId) -> Option<f64> {
        self.find(id).and_then(|attribute| attribute.base).or_else(|| self.default_base(id))
    }

    /// The value after modifiers, within the attribute's range.
    pub fn value(&self, id: AttributeId) -> Option<f64> {
        let amounts = |operation| {
            let modifiers = self.modifiers(id).iter();
            modifiers.filter(move |modifier| modifier.operation == operation).map(|modifier| modifier.amount)
        };
        let added = amounts(AttributeOperation::AddValue).fold(self.base(id)?, |sum, amount| sum + amount);
        let scaled =
            amounts(AttributeOperation::AddMultipliedBase).fold(added, |sum, amount| sum + added * amount);
        let total = amounts(AttributeOperation::AddMultipliedTotal)
            .fold(scaled, |total, amount| total * (1.0 + amount));
        Some(within_range(self.class.profile, id, total))
    }

    /// As [`Self::value`], and much quicker while the attribute has not been changed.
    #[inline]
    pub fn common(&self, attribute: CommonAttribute) -> Option<f64> {
        let (id, usual) = self.class.attributes[attribute as usize]?;
        if self.find(id).is_some() { self.value(id) } else { Some(usual) }
    }

    /// The value of an attribute named without its old prefix, such as `armor`.
    pub fn value_of(&self, name: &str) -> Option<f64> {
        self.value(self.class.profile.attributes().get_unprefixed(name)?)
    }

    /// Sets the base value.
    pub fn set_base(&mut self, id: AttributeId, base: f64) -> bool {
        self.entry(id).map(|attribute| attribute.base = Some(base)).is_some()
    }

    /// Restores the base value of the entity's type.
    pub fn reset_base(&mut self, id: AttributeId) -> bool {
        self.entry(id).map(|attribute| attribute.base = None).is_some()
    }

    /// The modifiers of an attribute.
    pub fn modifiers(&self, id: AttributeId) -> &[Modifier] {
        self.find(id).map_or(&[], |attribute| &attribute.modifiers)
    }

    /// One modifier of an attribute.
    pub fn modifier(&self, id: AttributeId, modifier: &Id) -> Option<&Modifier> {
        self.modifiers(id).iter().find(|held| held.id == *modifier)
    }

    /// Adds a modifier. False if the attribute has one with that id.
    pub fn add_modifier(&mut self, id: AttributeId, modifier: Modifier) -> bool {
        self.modifier(id, &modifier.id).is_none() && self.put_modifier(id, modifier)
    }

    /// Adds a modifier, or replaces the one with its id.
    pub fn put_modifier(&mut self, id: AttributeId, modifier: Modifier) -> bool {
        let Some(attribute) = self.entry(id) else { return false };
        match attribute.modifiers.iter_mut().find(|held| held.id == modifier.id) {
            Some(held) => *held = modifier,
            None => attribute.modifiers.push(modifier),
        }
        true
    }

    /// Removes a modifier. False if it was absent.
    pub fn remove_modifier(&mut self, id: AttributeId, modifier: &Id) -> bool {
        let held = self.modifier(id, modifier).is_some();
        held && self
            .entry(id)
            .map(|attribute| attribute.modifiers.retain(|kept| kept.id != *modifier))
            .is_some()
    }

    pub(super) fn remove_transient_modifiers(&mut self) {
        for attribute in &mut self.changed {
            attribute.modifiers.retain(|modifier| !modifier.is_transient);
        }
    }

    #[inline]
    fn find(&self, id: AttributeId) -> Option<&Attribute> {
        self.changed.iter().find(|attribute| attribute.id == id)
    }

    fn entry(&mut self, id: AttributeId) -> Option<&mut Attribute> {
        if self.find(id).is_none() && self.has(id) {
            self.changed.push(Attribute { id, base: None, modifiers: Vec::new() });
        }
        self.changed.iter_mut().find(|attribute| attribute.id == id)
    }

    fn key_names(&self) -> [&'static str; 3] {
        if self.class.profile.has_modifier_ids() {
            ["id", "base", "modifiers"]
        } else {
            ["Name", "Base", "Modifiers"]
        }
    }

    /// The game saves the attributes that it has touched, and it always touches the speed.
    pub(super) fn save(&self) -> List {
        let (profile, [id_key, base_key, modifiers_key]) = (self.class.profile, self.key_names());
        let speed = profile.attributes().get_unprefixed("movement_speed");
        let others = self.changed.iter().map(|attribute| attribute.id).filter(|&id| Some(id) != speed);
        let saved = speed.into_iter().chain(others).filter_map(|id| {
            let (name, base) = (profile.attributes().id(id).into(), self.base(id)?.into());
            let mut nbt =
                Compound::of_distinct([(Key::constant(id_key), name), (Key::constant(base_key), base)]);
            let lasting = self.modifiers(id).iter().filter(|modifier| !modifier.is_transient);
            let modifiers: List = lasting.map(|modifier| modifier.to_nbt(profile)).collect();
            if !modifiers.is_empty() {
                nbt.insert(modifiers_key, modifiers);
            }
            Some(nbt)
        });
        saved.collect()
    }

    /// Loading adds to what is there: it cannot remove an attribute or a modifier.
    pub(super) fn load(&mut self, list: Option<&Tag>) -> Result<(), String> {
        let [id_key, base_key, modifiers_key] = self.key_names();
        // Reloading what was just saved must not mark a base value as set.
        let already_saved = if list.is_some() { self.save() } else { List::new() };
        each_element(list, |_, element| {
            if already_saved.iter().any(|saved| saved == element) {
                return Ok(());
            }
            let nbt = element.as_compound().ok_or("expected a compound")?;
            let name = nbt
                .get(id_key)
                .and_then(Tag::as_str)
                .ok_or_else(|| format!("an attribute needs `{id_key}`"))?;
            let id = self
                .class
                .profile
                .attributes()
                .get(name)
                .ok_or_else(|| format!("unknown attribute `{name}`"))?;
            if !self.set_base(id, nbt.get(base_key).and_then(Tag::as_f64).unwrap_or(0.0)) {
                return Err(format!("{} has no attribute `{name}`", self.class.id));
            }
            each_element(nbt.get(modifiers_key), |_, modifier| {
                let modifier = modifier.as_compound().and_then(Modifier::from_nbt);
                self.put_modifier(
                    id,
                    modifier.ok_or_else(|| format!("a modifier of `{name}` is incomplete"))?,
                );
                Ok(())
            })
        })
    }
}
