//! Particles and their options.

use dps_game::{BlockState, Id, Profile, Registry};
use dps_nbt::{Compound, Reader, SyntaxError, Tag, compound, snbt};
use dps_schema::Subject;

use crate::Registries;
use crate::block::{BlockInput, state_to_nbt};
use crate::components::shape::{
    BLOCK_POSITION, FLOAT, Field, INT, POSITIVE_INT, Shape, number, record, required, typed_record,
};
use crate::decode::{self, Decode, Node};
use crate::item::ItemStack;

/// A kind of particle with its options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Particle {
    /// The kind.
    pub id: Id,
    /// The options, as the game saves them from 1.20.5 on.
    pub options: Compound,
}

impl Particle {
    /// Reads a command argument. In 1.20.4 the options are further words, and later they are SNBT.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self, SyntaxError> {
        let start = reader.cursor();
        let id = registries.read_id(reader, Registry::ParticleType)?;
        let profile = registries.profile();
        if !profile.has_snbt_particle_options() {
            return Ok(Self { options: read_option_words(id.path(), reader, registries)?, id });
        }
        let written = match reader.peek() {
            Some('{') => snbt::read_compound(reader, profile.snbt_dialect())?,
            _ => Compound::new(),
        };
        let written = written.into();
        let node = Node::new(&written, registries);
        let options = record(node, option_fields(id.path()));
        let options = options.map_err(|error| node.dating(Subject::Particle(id.path()), error));
        Ok(Self { options: options.map_err(|error| error.at(reader.span_from(start)))?, id })
    }

    /// The particle as NBT holds it: its options beside its `type`.
    pub fn to_compound(&self) -> Compound {
        let mut saved = self.options.clone();
        saved.insert("type", &self.id);
        saved
    }
}

impl Decode for Particle {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        let id = node.required_with("type", |kind| kind.id_in(Registry::ParticleType))?;
        Ok(Self { options: record(node, option_fields(id.path()))?, id })
    }
}

const BLOCK_STATE: Shape =
    Shape::Custom(|node| Ok(state_to_nbt(node.profile(), node.decode::<BlockState>()?)));
const ITEM: Shape = Shape::Custom(|node| Ok(ItemStack::decode_or_id(node)?.with_count(1).save().into()));
const DUST_COLOR: Shape = Shape::When(
    Profile::has_packed_particle_colors,
    &Shape::Rgb,
    &Shape::Custom(|node| Ok(Tag::List(node.decode::<[f32; 3]>()?.into_iter().collect()))),
);
const DUST_SCALE: Field = required("scale", Shape::Float(0.01, 4.0));
const POINT: Shape = Shape::Custom(|node| Ok(Tag::List(node.decode::<[f64; 3]>()?.into_iter().collect())));
/// A command cannot aim a vibration at an entity.
const DESTINATION: Shape =
    Shape::Custom(|node| typed_record(node, "destination", &[("block", &[required("pos", BLOCK_POSITION)])]));
const WATER_BLOCKS: Field = required("water_blocks", POSITIVE_INT);
const POWER: Field = number("power", FLOAT, 1.0).when(Profile::has_tinted_effect_particles);

fn option_fields(path: &str) -> &'static [Field] {
    match path {
        "block" | "block_marker" | "block_crumble" | "dust_pillar" | "falling_dust" => {
            const { &[required("block_state", BLOCK_STATE)] }
        }
        "item" => const { &[required("item", ITEM)] },
        "dust" => const { &[required("color", DUST_COLOR), DUST_SCALE] },
        "dust_color_transition" => {
            const { &[required("from_color", DUST_COLOR), required("to_color", DUST_COLOR), DUST_SCALE] }
        }
        "entity_effect" | "tinted_leaves" => const { &[required("color", Shape::Argb)] },
        "flash" => const { &[required("color", Shape::Argb).when(Profile::has_tinted_effect_particles)] },
        "effect" | "instant_effect" => {
            const { &[number("color", Shape::Rgb, -1.0).when(Profile::has_tinted_effect_particles), POWER] }
        }
        "dragon_breath" => &[POWER],
        "sculk_charge" => const { &[required("roll", FLOAT)] },
        "shriek" => const { &[required("delay", INT)] },
        "vibration" => const { &[required("destination", DESTINATION), required("arrival_in_ticks", INT)] },
        "trail" => {
            const {
                &[
                    required("target", POINT),
                    required("color", Shape::Rgb),
                    required("duration", POSITIVE_INT).when(Profile::has_trail_duration),
                ]
            }
        }
        "geyser" | "geyser_plume" => &[WATER_BLOCKS],
        "geyser_base" | "geyser_poof" => const { &[WATER_BLOCKS, required("burst_impulse_base", FLOAT)] },
        _ => &[],
    }
}

/// Reads the options of 1.20.4, each after a space.
fn read_option_words(
    path: &str,
    reader: &mut Reader<'_>,
    registries: &Registries,
) -> Result<Compound, SyntaxError> {
    fn word<'r, 'a>(reader: &'r mut Reader<'a>) -> Result<&'r mut Reader<'a>, SyntaxError> {
        if reader.eat(' ') { Ok(reader) } else { Err(reader.error("expected the particle's options")) }
    }
    let triple = |reader: &mut Reader<'_>| -> Result<[f32; 3], SyntaxError> {
        Ok([word(reader)?.read_float()?, word(reader)?.read_float()?, word(reader)?.read_float()?])
    };
    let color =
        |reader: &mut Reader<'_>| triple(reader).map(|channels| Tag::List(channels.into_iter().collect()));
    Ok(match path {
        "block" | "block_marker" | "falling_dust" => {
            let state = BlockInput::read(word(reader)?, registries)?.state;
            compound! {"block_state" => state_to_nbt(registries.profile(), state)}
        }
        "item" => compound! {"item" => ItemStack::read(word(reader)?, registries)?.save()},
        "dust" => compound! {"color" => color(reader)?, "scale" => word(reader)?.read_float()?},
        "dust_color_transition" => compound! {
            "from_color" => color(reader)?,
            "scale" => word(reader)?.read_float()?,
            "to_color" => color(reader)?
        },
        "sculk_charge" => compound! {"roll" => word(reader)?.read_float()?},
        "shriek" => compound! {"delay" => word(reader)?.read_int()?},
        "vibration" => {
            let position = triple(reader)?.map(|coordinate| coordinate.floor() as i32).to_vec();
            let destination = compound! {"type" => "minecraft:block", "pos" => position};
            compound! {"destination" => destination, "arrival_in_ticks" => word(reader)?.read_int()?}
        }
        _ => Compound::new(),
    })
}
