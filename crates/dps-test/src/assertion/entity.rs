//! Assertions about entities.

use std::borrow::Cow;

use datapack_sandbox::setup::fixture_part;
use datapack_sandbox::{EntityFilter, Result};
use dps_source::json::{Flaw, Lenient};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use super::comparison::{Comparison, Verdict, Wanted, differs, element_with};
use super::item::Equipment;
use super::{Check, Count, Evaluate, ResourceId, Scene};
use crate::json::elements;

fixture_part! {
    /// How many entities pass some filters. Players count.
    #[derive(Default)]
    #[schemars(extend("anyOf" = [{"required": ["equals"]}, {"required": ["min"]}, {"required": ["max"]}]))]
    EntityCount {
        optional {
            /// Only those of this type.
            kind as "type": ResourceId,
            /// Only those with this tag.
            tag: String,
            /// Only those in this dimension.
            dimension: ResourceId,
            /// Exactly how many.
            equals: Count,
            /// The fewest.
            min: Count,
            /// The most.
            max: Count,
        }
    }
}

impl EntityCount {
    pub(super) fn filter(&self) -> Entity {
        let Self { kind, tag, dimension, .. } = self.clone();
        Entity { kind, tag, dimension, ..Entity::new() }
    }
}

impl Evaluate for EntityCount {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let filter = self.filter();
        let count = scene.world.count_entities(filter.typed_filter()?);
        let bounds = [self.equals, self.min, self.max].map(|bound| bound.map(|count| count.0));
        Comparison::of(filter.subject(), |comparison| {
            let is_open = matches!(bounds, [None, None | Some(0), None]);
            comparison.needs_one_of("`equals`, `max` and a `min` above 0", !is_open);
            comparison.bounds("count", bounds, count);
        })
    }
}

fixture_part! {
    /// The entities that pass some filters, players included. There must be one, unless `count` or `exists` says
    /// otherwise. Each of `equipment`, `effects` and `attribute` must then hold for one of them.
    #[derive(Default)]
    Entity {
        optional {
            /// Only those of this type.
            kind as "type": ResourceId,
            /// Only those with this tag.
            tag: String,
            /// Only the one with this UUID.
            uuid: String,
            /// Only those exactly here.
            pos: [f64; 3],
            /// Only those in this dimension.
            dimension: ResourceId,
            /// Only those with this much health.
            health: f64,
            /// Only those that ride the entity with this UUID.
            vehicle: String,
            /// Only the one that carries the entity with this UUID.
            passenger: String,
            /// Only those with this many passengers.
            passenger_count: Count,
            /// Only those whose data passes this.
            nbt: Check,
            /// False demands that there are none.
            exists: bool,
            /// Exactly how many there are.
            count: Count,
            /// What one of them wears or holds.
            equipment: Equipment,
            /// An attribute of one of them.
            attribute: Attribute,
        }
        lists {
            /// Effects, each on one of them.
            effects by effect: EffectTest,
        }
        aliases {
            /// Another name for `pos`.
            position for "pos": [f64; 3],
            /// One more effect.
            effect: EffectTest,
        }
    }
}

impl Entity {
    fn subject(&self) -> String {
        let kind = self.kind.as_ref().map_or(String::new(), |kind| format!(" {}", kind.text));
        let tag = self.tag.as_ref().map_or(String::new(), |tag| format!(" tagged {tag}"));
        format!("entity{kind}{tag}")
    }

    /// The filters that take no JSON to test.
    fn typed_filter(&self) -> Result<EntityFilter<'_>> {
        let mut filter = EntityFilter::default();
        filter.kind = self.kind.as_ref().map(ResourceId::id).transpose()?;
        filter.dimension = self.dimension.as_ref().map(ResourceId::id).transpose()?;
        filter.tag = self.tag.as_deref();
        Ok(filter)
    }

    pub(super) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effect.iter().chain(&self.effects).map(|EffectTest(effect)| effect)
    }

    fn selects(&self, comparison: &mut Comparison, entity: &Value) {
        let lower = |uuid: &Option<String>| uuid.as_deref().map(str::to_ascii_lowercase);
        comparison.id("type", self.kind.as_ref(), entity);
        comparison.among("tags", self.tag.as_ref(), &entity["tags"]);
        comparison.field("uuid", lower(&self.uuid), entity);
        comparison.position("position", self.pos.or(self.position), entity);
        comparison.id("dimension", self.dimension.as_ref(), entity);
        comparison.field("health", self.health, entity);
        comparison.field("vehicle", lower(&self.vehicle), entity);
        comparison.among("passengers", lower(&self.passenger).as_ref(), &entity["passengers"]);
        comparison.count("passengerCount", self.passenger_count, elements(&entity["passengers"]).len());
        comparison.check("nbt", self.nbt.as_ref(), entity);
    }

    fn compare_parts(&self, comparison: &mut Comparison, selected: &[&Value]) {
        let mut on_some = |field, exists, test: &dyn Fn(&mut Comparison, &Value)| {
            comparison.sift(field, Wanted::exists(exists), selected.iter().copied(), test);
        };
        if let Some(equipment) = &self.equipment {
            on_some("equipment", equipment.exists, &|comparison, entity| {
                equipment.compare(comparison, entity)
            });
        }
        for effect in self.all_effects() {
            on_some("effect", effect.exists, &|comparison, entity| effect.compare(comparison, entity));
        }
        if let Some(attribute) = &self.attribute {
            on_some("attribute", attribute.exists, &|comparison, entity| {
                attribute.compare(comparison, entity)
            });
        }
    }

    fn judge(&self, entities: &[Value]) -> Verdict {
        let filter = |comparison: &mut Comparison, entity: &Value| self.selects(comparison, entity);
        Comparison::of(self.subject(), |comparison| {
            let wanted = comparison.wanted(self.count, self.exists);
            comparison.sift("", wanted, entities, filter);
            let selected = comparison.select(entities, filter);
            let has_parts =
                self.equipment.is_some() || self.attribute.is_some() || self.all_effects().next().is_some();
            comparison.require(!has_parts || self.count != Some(Count(0)), || {
                "has a `count` of 0, so its equipment, effects and attribute cannot be checked".to_owned()
            });
            if !selected.is_empty() && self.exists != Some(false) {
                self.compare_parts(comparison, &selected);
            }
        })
    }
}

impl Evaluate for Entity {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let Some(failure) = self.judge(&scene.world.entities_json(self.typed_filter()?)?)? else {
            return Ok(None);
        };
        // The closest miss may be of another type, or lack the tag.
        scene.world.entities_json(EntityFilter::default()).map_or(Ok(Some(failure)), |all| self.judge(&all))
    }
}

fixture_part! {
    /// A status effect.
    Effect {
        required {
            /// The effect.
            id: ResourceId,
        }
        optional {
            /// How many more ticks it lasts, or -1 for good.
            duration_ticks: i32,
            /// Its level, from 0.
            amplifier: i32,
            /// Whether it shows no particles.
            hide_particles: bool,
            /// False demands that no entity has it.
            exists: bool,
        }
        aliases {
            /// Another name for `durationTicks`.
            duration for "durationTicks": i32,
        }
    }
}

impl Effect {
    fn compare(&self, comparison: &mut Comparison, entity: &Value) {
        let effect = element_with(&entity["effects"], "id", self.id.id().unwrap_or_default());
        if effect.is_null() {
            return comparison.id_among("effects", Some(&self.id), &effect_ids(entity));
        }
        comparison.field("duration", self.duration_ticks.or(self.duration), effect);
        comparison.field("amplifier", self.amplifier, effect);
        comparison.field("hideParticles", self.hide_particles, effect);
    }
}

pub(super) fn effect_ids(entity: &Value) -> Value {
    elements(&entity["effects"]).iter().map(|effect| effect["id"].clone()).collect()
}

/// An [`Effect`], or its id alone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct EffectTest(Effect);

impl From<Effect> for EffectTest {
    fn from(effect: Effect) -> Self {
        Self(effect)
    }
}

impl From<&str> for EffectTest {
    fn from(id: &str) -> Self {
        Self(Effect::new(id))
    }
}

impl TryFrom<Value> for EffectTest {
    type Error = Flaw;

    fn try_from(json: Value) -> std::result::Result<Self, Flaw> {
        let effect = match json {
            Value::String(_) => ResourceId::deserialize(Lenient(&json)).map(Effect::new),
            _ => Effect::deserialize(Lenient(&json)),
        };
        effect.map(Self)
    }
}

impl JsonSchema for EffectTest {
    fn schema_name() -> Cow<'static, str> {
        "EffectTest".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<Effect>()]})
    }
}

fixture_part! {
    /// The base value of an attribute. Only one that was set exists.
    Attribute {
        required {
            /// The attribute, by its name in any version.
            id: ResourceId,
        }
        optional {
            /// Its value.
            equals: f64,
            /// Its least value.
            min: f64,
            /// Its greatest value.
            max: f64,
            /// False demands that no entity has it.
            exists: bool,
        }
        aliases {
            /// Another name for `equals`.
            value for "equals": f64,
        }
    }
}

impl Attribute {
    fn compare(&self, comparison: &mut Comparison, entity: &Value) {
        /// Without the prefix, such as `generic.`, that attributes had until 1.21.2.
        fn bare(id: &str) -> &str {
            id.rsplit([':', '.']).next().unwrap_or(id)
        }
        let name = &self.id.text;
        let mut attributes = entity["attributes"].as_object().into_iter().flatten();
        match attributes.find(|(id, _)| bare(id) == bare(name)).and_then(|(_, base)| base.as_f64()) {
            Some(base) => comparison.bounds(name, [self.equals.or(self.value), self.min, self.max], base),
            None => comparison.require(false, || differs(name, "to be set", "missing")),
        }
    }
}
