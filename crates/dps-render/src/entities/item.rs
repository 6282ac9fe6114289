//! Item stacks: from their definition or model, else as their block, else as a sprite of our own.

use std::sync::Arc;

use dps_model::item::ItemStack;
use dps_nbt::Tag;
use glam::{Affine3A, Vec3};

use super::FigureBuilder;
use crate::assets::{CustomModelData, Face, ItemDescription, Model, Selected, extrude};
use crate::builtin::{item_display_transform, item_swatch};
use crate::color::Rgba;
use crate::diagnostic::DiagnosticCode;
use crate::geometry::Quad;
use crate::pose::DisplayTransform;

impl FigureBuilder<'_> {
    /// A stack as it is shown in a context such as `ground`, centred on the origin of `transform`.
    pub(super) fn item(&mut self, stack: &ItemStack, context: &str, transform: Affine3A) -> Vec<Quad> {
        if stack.is_empty() {
            return Vec::new();
        }
        let item = describe(stack, context);
        let selection = match self.assets.item(item.definition, self.diagnostics) {
            Some(definition) => definition.select(&item),
            None => vec![Selected::Model { id: self.model_without_definition(&item), tints: Vec::new() }],
        };
        let mut quads = Vec::new();
        for selected in selection {
            let (model, tints) = match selected {
                Selected::Model { id, tints } => (self.assets.model(&id, self.diagnostics), tints),
                Selected::Special => {
                    (Some(Arc::new(Model { drawn_by_code: true, ..Model::default() })), Vec::new())
                }
            };
            match model {
                Some(model) if model.drawn_by_code => {
                    quads.extend(self.item_drawn_by_code(stack, context, transform))
                }
                Some(model) => {
                    quads.extend(place(&model.faces, &tints, transform * pose_in(&model, context)))
                }
                None => quads.extend(self.item_without_model(stack, context, transform)),
            }
        }
        quads
    }

    /// Before item definitions, the model has the item's name and may give way to others.
    fn model_without_definition(&mut self, item: &ItemDescription<'_>) -> String {
        let (namespace, name) = item.definition.split_once(':').unwrap_or(("minecraft", item.definition));
        let id = format!("{namespace}:item/{name}");
        let Some(model) = self.assets.model(&id, self.diagnostics) else { return id };
        model.overrides.iter().rfind(|other| other.applies_to(item)).map_or(id, |other| other.model.clone())
    }

    /// The game has no asset for such an item, so none that the stand-in lacks is reported.
    fn item_drawn_by_code(&mut self, stack: &ItemStack, context: &str, transform: Affine3A) -> Vec<Quad> {
        let reported = std::mem::take(self.diagnostics);
        let quads = self.item_without_model(stack, context, transform);
        *self.diagnostics = reported;
        let message = || format!("{} has no model in the game, so a built-in shape stands in", stack.id());
        self.diagnostics.report(DiagnosticCode::ModelApproximate, stack.id().as_str(), message);
        quads
    }

    fn item_without_model(&mut self, stack: &ItemStack, context: &str, transform: Affine3A) -> Vec<Quad> {
        let (blocks, name) = (self.world.profile().blocks(), stack.id().path());
        let pose = |flat| transform * centred(item_display_transform(context, flat), context);
        // Seeds and redstone dust place a block too, but look nothing like it.
        let own_block =
            self.world.profile().items().block_of(stack.item()).filter(|block| block == stack.id());
        if let Some(block) = own_block.and_then(|block| blocks.get(&block)) {
            return self.block(blocks.default_state(block), pose(false));
        }
        let paint = self.assets.texture_or(&format!("item/{name}"), item_swatch(name), self.diagnostics);
        place(&extrude(paint, &self.assets.textures), &[], pose(true)).collect()
    }
}

fn place(faces: &[Face], tints: &[Rgba], transform: Affine3A) -> impl Iterator<Item = Quad> {
    faces.iter().map(move |face| {
        let tint = face.tint.and_then(|index| tints.get(index)).copied().unwrap_or(Rgba::WHITE);
        Quad { tint, ..face.placed(&transform) }
    })
}

/// The left hand falls back on the right hand's pose, and a sprite on the usual one for sprites.
fn pose_in(model: &Model, context: &str) -> Affine3A {
    let own = model.display.get(context).or_else(|| model.display.get(&context.replace("left", "right")));
    let usual =
        || if model.flat { item_display_transform(context, true) } else { DisplayTransform::default() };
    centred(own.copied().unwrap_or_else(usual), context)
}

fn centred(pose: DisplayTransform, context: &str) -> Affine3A {
    pose.transform(context.ends_with("lefthand")) * Affine3A::from_translation(Vec3::splat(-0.5))
}

fn describe<'a>(stack: &'a ItemStack, context: &'a str) -> ItemDescription<'a> {
    let legacy = |key| stack.legacy_tag()?.get(key);
    let custom = stack.component("minecraft:custom_model_data").or_else(|| legacy("CustomModelData"));
    let dye = stack
        .component("minecraft:dyed_color")
        .and_then(|dye| dye.as_i32().or_else(|| field(dye, "rgb")?.as_i32()));
    ItemDescription {
        definition: stack
            .component("minecraft:item_model")
            .and_then(Tag::as_str)
            .unwrap_or(stack.id().as_str()),
        context,
        custom: custom.map(custom_model_data).unwrap_or_default(),
        dye: dye.map(|rgb| Rgba::rgb(rgb as u32)),
    }
}

fn field<'a>(tag: &'a Tag, key: &str) -> Option<&'a Tag> {
    tag.as_compound()?.get(key)
}

fn custom_model_data(tag: &Tag) -> CustomModelData {
    let list = |key| field(tag, key).and_then(Tag::elements).into_iter().flatten();
    CustomModelData {
        floats: tag.as_f32().into_iter().chain(list("floats").filter_map(|it| it.as_f32())).collect(),
        flags: list("flags").filter_map(|it| it.as_bool()).collect(),
        strings: list("strings").filter_map(|it| it.as_str().map(str::to_owned)).collect(),
        colors: list("colors").filter_map(|it| Some(Rgba::rgb(it.as_i32()? as u32))).collect(),
    }
}
