//! `recipe give` and `recipe take`.

use dps_game::Id;
use dps_model::recipe::Recipe;
use dps_world::EntityId;
use serde_json::json;

use crate::DiagnosticCode;
use crate::advancement::unlock_recipes;
use crate::history::Output;
use crate::lower::{Args, Lowered, action};
use crate::outcome::{Fallible, changed};
use crate::select::Selector;
use crate::server::{Server, holder_name};

pub(super) fn lower(args: &mut Args) -> Lowered {
    let is_give = args.word()? == "give";
    let players: Selector = args.take()?;
    // `None` is `*`.
    let recipe: Option<Id> = if args.eat("*") { None } else { Some(args.take()?) };
    action(move |server, source| {
        let players = players.players(server, source)?;
        if let Some(Err(fault)) = recipe.as_ref().map(|id| server.program.resources.find::<Recipe>(id))
            && fault.code != DiagnosticCode::GameDataNeeded
        {
            return Err(fault.into());
        }
        let change = if is_give { give } else { take };
        let changes =
            players.iter().map(|&player| change(server, player, recipe.as_ref())).sum::<Fallible<usize>>()?;
        let result = changed(changes, if is_give { "no recipe was new" } else { "no recipe was known" })?;
        server.feedback(|world| {
            Output::data(if is_give { "recipe give" } else { "recipe take" }, result)
                .to(players.iter().map(|&player| holder_name(world, player)))
                .with_payload(json!({"recipe": recipe.as_ref().map_or("*", Id::as_str), "changed": result}))
        });
        Ok(result)
    })
}

fn give(server: &mut Server, player: EntityId, recipe: Option<&Id>) -> Fallible<usize> {
    let program = server.program;
    if recipe.is_some() {
        return unlock_recipes(server, player, recipe);
    }
    if !program.resources.index.has_game_data() {
        server.warn(program.resources.game_data_needed("only the packs' recipes were given"));
    }
    unlock_recipes(server, player, program.resources.data.recipes.keys())
}

fn take(server: &mut Server, player: EntityId, recipe: Option<&Id>) -> Fallible<usize> {
    let taken = server.world.edit_entity(player, |entity| {
        let known = entity.player_mut()?.recipes_mut();
        Some(match recipe {
            Some(id) => known.remove(id).into(),
            None => std::mem::take(known).len(),
        })
    });
    Ok(taken.flatten().unwrap_or(0))
}
