//! `nbt-mismatch`.

use dps_game::Profile;
use dps_nbt::{Compound, Key, Tag};
use dps_pack::parallel::map_in_parallel;
use dps_pack::resources::problems::MAX_LISTED;
use dps_schema::{Access, Effect, Part, Problem, Subject, check_part};
use dps_source::json::Step;
use rustc_hash::FxHashSet;

use crate::facts::holes::{UNKNOWN, is_unknown};
use crate::facts::{Arguments, DataAction, Executors, Spot, Store};
use crate::finding::Finding;
use crate::project::Project;
use crate::summary::Summary;

rule! {
    /// A path, an `nbt=` filter or a `data` command has NBT that the entity or the block never has. A filter matches only the
    /// form in which the game saves data: each number with its own type, and each id with its namespace.
    ///
    /// The types come from the selector, and for `@s` from the ways into the function. A key is right if any of those types has
    /// it. One that is near a real key, belongs to another version, or belongs to another type is a warning. Any other is a
    /// note, because a mod may add it, and so is a spare key in a merge that has real ones too.
    ///
    /// ```mcfunction
    /// kill @e[type=minecraft:item,nbt={OnGround:1}]
    /// ```
    NbtMismatch
}

fn check<'a>(project: &'a Project<'a>) -> Vec<Finding<'a>> {
    map_in_parallel(&project.files, |file| in_file(project, file)).into_iter().flatten().collect()
}

fn in_file<'a>(project: &Project<'a>, file: &'a Summary) -> Vec<Finding<'a>> {
    let functions = &project.functions;
    let written =
        file.facts.data.iter().map(|data| (&data.store, data.action, data.shape.clone(), data.spot));
    // A macro function reads its variables from what it is called with.
    let with_data = file.facts.calls.iter().filter_map(|call| match &call.arguments {
        Arguments::With(store @ (Store::Entity(_) | Store::Block(_)), path) => Some((call, store, path)),
        _ => None,
    });
    let arguments = with_data.flat_map(|(call, store, path)| {
        let shapes =
            functions.called_by(call).map(|callee| functions.all()[callee].arguments_at(path.as_ref()));
        shapes.map(move |shape| (store, DataAction::Read, shape, call.spot))
    });
    let mut seen = FxHashSet::default();
    let uses = written.chain(arguments).filter(|(store, ..)| !matches!(store, Store::Storage(_)));
    let findings = uses.flat_map(|(store, action, nbt, spot)| {
        let mut found = Site { project, file, spot, store, access: action.access() }.check(&nbt);
        found.retain(|(path, _)| seen.insert((spot.line, path.clone())));
        found.into_iter().map(|(_, finding)| finding)
    });
    findings.take(MAX_LISTED).collect()
}

struct Site<'a, 'b> {
    project: &'b Project<'a>,
    file: &'a Summary,
    spot: Spot,
    store: &'b Store,
    access: Access,
}

impl<'a> Site<'a, '_> {
    fn check(&self, nbt: &Compound) -> Vec<(String, Finding<'a>)> {
        let profile = self.project.profile();
        let subjects = match self.store {
            Store::Entity(selection) => entities(selection.given(self.project.executors(self.file)), profile),
            Store::Block(Some(id)) => vec![Subject::Block(id.as_str())],
            Store::Block(None) | Store::Storage(_) => {
                let with_data = profile.blocks().iter().filter(|(_, block)| block.block_entity.is_some());
                with_data.map(|(block, _)| Subject::Block(profile.blocks().id(block).as_str())).collect()
            }
        };
        let problems = self.problems(&subjects, nbt);
        // One more key in a merge does no harm, but a write that has only such keys does nothing.
        let is_void = self.access == Access::Read
            || problems.iter().filter(|it| is_in_root_key(it)).count() == nbt.len();
        let finding = |problem: Problem| {
            let is_doubtful = is_void && problem.effect == Effect::Harmless;
            let known = is_doubtful.then(|| self.known_mistake(&problem, &subjects, nbt)).flatten();
            let problem = match known {
                Some((message, hint)) => Problem { effect: Effect::Ignored, message, hint, ..problem },
                None => problem,
            };
            (path_text(&problem), self.finding(problem))
        };
        problems.into_iter().map(finding).collect()
    }

    fn problems(&self, subjects: &[Subject<'_>], nbt: &Compound) -> Vec<Problem> {
        check_part(
            &self.project.resources.registries,
            subjects,
            nbt,
            Part { access: self.access, is_unknown },
        )
    }

    fn finding(&self, problem: Problem) -> Finding<'a> {
        let place =
            if is_in_root_key(&problem) { String::new() } else { format!(" (at `{}`)", path_text(&problem)) };
        let is_certain = problem.effect > Effect::Harmless;
        let consequence = if self.access == Access::Read && is_certain { "this finds nothing: " } else { "" };
        Finding::new(self.file, self.spot, format_args!("{consequence}{}{place}", problem.message))
            .about(last_key(&problem))
            .with_hint(problem.hint)
            .certain_if(is_certain)
    }

    /// What the schemas alone do not show to be a mistake.
    fn known_mistake(
        &self,
        problem: &Problem,
        subjects: &[Subject<'_>],
        nbt: &Compound,
    ) -> Option<(String, Option<String>)> {
        let (profile, key) = (self.project.profile(), last_key(problem));
        let is_entity_key = is_in_root_key(problem) && matches!(self.store, Store::Entity(_));
        if is_entity_key && key == "id" {
            return Some((
                "the data of an entity has no `id`".to_owned(),
                Some("select it with `type=`".to_owned()),
            ));
        }
        if is_entity_key {
            let member = Compound::from_iter([(Key::new(key), UNKNOWN)]);
            let is_of_others = self.problems(&entities(Executors::ANY_ENTITY, profile), &member).is_empty();
            let message = match subjects {
                [Subject::Entity(only)] => format!("`{only}` has no key `{key}`"),
                _ => format!("none of the selected types has the key `{key}`"),
            };
            return is_of_others.then_some((message, None));
        }
        let mut items =
            nbt.get("Inventory").and_then(Tag::as_list).into_iter().flat_map(|items| items.iter());
        let (slot, place) = items.find_map(|item| {
            let slot = item.as_compound()?.get("Slot")?.as_i32()?;
            Some((slot, WORN_SLOTS.iter().find(|(number, _)| *number == slot)?.1))
        })?;
        (key == "Slot" && profile.has_equipment_nbt()).then(|| {
            let hint = format!("from 1.21.5 it is in `equipment.{place}`");
            (format!("`Inventory` had the slot {slot} until 1.21.4"), Some(hint))
        })
    }
}

fn is_in_root_key(problem: &Problem) -> bool {
    problem.is_in_key && problem.path.0.len() == 1
}

fn last_key(problem: &Problem) -> &str {
    let mut keys = problem.path.0.iter().filter_map(|step| match step {
        Step::Key(key) => Some(&**key),
        Step::Index(_) => None,
    });
    keys.next_back().unwrap_or_default()
}

/// The shape of a path has one element in each list, so its indexes mean nothing.
fn path_text(problem: &Problem) -> String {
    let steps = problem.path.0.iter().map(|step| match step {
        Step::Key(key) => format!(".{key}"),
        Step::Index(_) => "[]".to_owned(),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}

const WORN_SLOTS: [(i32, &str); 5] =
    [(100, "feet"), (101, "legs"), (102, "chest"), (103, "head"), (-106, "offhand")];

fn entities(executors: Executors, profile: &'static Profile) -> Vec<Subject<'static>> {
    executors.types(profile).map(|kind| Subject::Entity(profile.entity_types().id(kind).as_str())).collect()
}
