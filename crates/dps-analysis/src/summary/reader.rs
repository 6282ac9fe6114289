//! What gathers the facts of a file, and the facts that commands and data have in common.

use dps_game::{Id, Profile, Registry};
use dps_model::selector::{Selector, Target, Test};
use dps_nbt::{Compound, Tag};
use dps_pack::resources::Resources;
use smol_str::{SmolStr, format_smolstr};

use crate::facts::{
    Arguments, Call, DataAction, DataUse, Executors, Facts, Role, Selection, Spot, Store, Symbol, SymbolKind,
};

pub(super) struct Reader<'a> {
    pub(super) resources: &'a Resources,
    pub(super) facts: Facts,
    /// Who runs the part of the command that is being read.
    pub(super) executor: Selection,
    /// How many strings the current command or value is inside.
    pub(super) nesting: usize,
    /// Whether the current value is text that is resolved for the executor, as that of `tellraw` is.
    pub(super) is_in_message: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(resources: &'a Resources) -> Self {
        let executor = Selection::of(Executors::ANY_ENTITY);
        Self { resources, facts: Facts::default(), executor, nesting: 0, is_in_message: false }
    }

    pub(super) fn finish(self) -> Facts {
        self.facts
    }

    pub(super) fn profile(&self) -> &'static Profile {
        self.resources.registries.profile()
    }

    pub(super) fn symbol(&mut self, role: Role, kind: SymbolKind, name: impl Into<SmolStr>, spot: Spot) {
        let name = name.into();
        if !name.is_empty() {
            self.facts.symbols.push(Symbol { role, kind, name, spot });
        }
    }

    pub(super) fn resource(&mut self, registry: Registry, id: &Id, spot: Spot) {
        self.symbol(Role::Reference, SymbolKind::Resource(registry), id.as_str(), spot);
    }

    pub(super) fn score(&mut self, role: Role, holder: &str, objective: &str, spot: Spot) {
        self.symbol(role, SymbolKind::Score, format_smolstr!("{holder} {objective}"), spot);
    }

    pub(super) fn call(&mut self, call: Call) {
        let kind = if call.is_tag { SymbolKind::FunctionTag } else { SymbolKind::Function };
        self.symbol(Role::Reference, kind, call.callee.as_str(), call.spot);
        if let Arguments::Literal(arguments) = &call.arguments {
            self.loosen_strings(&arguments.clone().into());
        }
        self.facts.calls.push(call);
    }

    pub(super) fn data(&mut self, store: Store, action: DataAction, shape: Compound, spot: Spot) {
        match (&store, action) {
            (Store::Storage(_), DataAction::Write) => self.loosen_strings(&shape.clone().into()),
            (Store::Storage(_), _) => {}
            (_, DataAction::Write) => self.compound(&shape, Role::Definition, spot),
            (_, DataAction::Read) => self.compound(&shape, Role::Reference, spot),
            (_, DataAction::Remove) => self.compound(&shape, Role::Exclusion, spot),
        }
        self.facts.data.push(DataUse { store, action, shape, spot });
    }

    /// Who a selector comes to where it stands.
    pub(super) fn selection(&self, selector: &Selector) -> Selection {
        let passing = Executors::passing(selector, self.profile());
        if selector.target == Target::Executor {
            self.executor.narrowed(passing)
        } else {
            Selection::of(passing)
        }
    }

    /// The names in a selector's options.
    pub(super) fn selector(&mut self, selector: &Selector, spot: Spot) {
        for filter in &selector.filters {
            let role = if filter.negated { Role::Exclusion } else { Role::Reference };
            match &filter.test {
                Test::Tag(name) => self.symbol(role, SymbolKind::EntityTag, name.clone(), spot.after("tag")),
                Test::Team(name) => self.symbol(role, SymbolKind::Team, name.clone(), spot.after("team")),
                Test::TypeTag { id, .. } => self.symbol(role, SymbolKind::EntityTypeTag, id.as_str(), spot),
                Test::Predicate(id) => self.resource(Registry::Predicate, id, spot.after("predicate")),
                Test::Scores(scores) => scores.iter().for_each(|(name, _)| {
                    self.symbol(Role::Reference, SymbolKind::Objective, name.clone(), spot.after("scores"));
                }),
                Test::Advancements(all) => all.iter().for_each(|(id, _)| {
                    self.resource(Registry::Advancement, id, spot.after("advancements"));
                }),
                Test::Nbt(pattern) => {
                    let store = Store::Entity(self.selection(selector));
                    self.data(store, DataAction::Read, pattern.clone(), spot.after("nbt"));
                }
                _ => {}
            }
        }
    }

    /// Notes a selector that is of no use without an executor. The rest of its command runs only with one.
    pub(super) fn require_executor(&mut self, selector: &Selector, spot: Spot) {
        if selector.target == Target::Executor && self.executor.among.has_nobody {
            self.facts.executor_uses.push(spot);
            self.executor.among.has_nobody = false;
        }
    }

    pub(super) fn loosen(&mut self, text: &str) {
        self.facts.loose_text.extend([text, "\n"]);
    }

    pub(super) fn loosen_strings(&mut self, value: &Tag) {
        match value {
            Tag::String(text) => self.loosen(text),
            Tag::List(elements) => elements.iter().for_each(|element| self.loosen_strings(element)),
            Tag::Compound(members) => members.iter().for_each(|(_, value)| self.loosen_strings(value)),
            _ => {}
        }
    }
}
