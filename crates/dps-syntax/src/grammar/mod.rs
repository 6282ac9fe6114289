//! What can be written: a version's commands, and perhaps those of a test dialect.

mod test_commands;

use std::sync::Arc;

use dps_game::{CommandNode, Features, Profile, Redirect};

pub(crate) use test_commands::TEST_COMMANDS;
pub use test_commands::{MAX_WALK, SANDBOX_ACTIONS};

/// The permission level at which the game loads functions.
pub const FUNCTION_PERMISSION_LEVEL: u8 = 2;
/// The permission level of the server's console.
pub const MAX_PERMISSION_LEVEL: u8 = 4;

/// The server mod that a pack's tests are written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TestDialect {
    /// PackTest, from 1.20.4.
    PackTest,
    /// Ward, on 26.x.
    Ward,
}

/// The commands that one source may use. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Grammar {
    profile: &'static Profile,
    root: &'static CommandNode,
    /// Nearly every redirect leads here, so it is found once.
    execute: &'static CommandNode,
    /// A second root, which holds the test commands.
    tests: Option<(TestDialect, Arc<CommandNode>)>,
    permission_level: u8,
    /// The version's experiments that are off.
    disabled: Features,
}

impl Grammar {
    /// Every command of a version, as its console has them with every experiment on.
    pub fn new(profile: &'static Profile) -> Self {
        let root = profile.commands().root();
        let execute = root.literal("execute").unwrap_or(root);
        Self {
            profile,
            root,
            execute,
            tests: None,
            permission_level: MAX_PERMISSION_LEVEL,
            disabled: Features::default(),
        }
    }

    /// Adds `assert`, `await`, `dummy` and the dialect's other commands.
    #[must_use]
    pub fn with_tests(self, dialect: TestDialect) -> Self {
        Self { tests: Some((dialect, Arc::new(test_commands::build(self.execute, dialect)))), ..self }
    }

    /// Refuses the commands that need a higher level than `permission_level`.
    #[must_use]
    pub fn with_permission_level(self, permission_level: u8) -> Self {
        Self { permission_level, ..self }
    }

    /// Refuses what belongs to an experiment other than the `enabled` ones.
    #[must_use]
    pub fn with_features(self, enabled: Features) -> Self {
        Self { disabled: self.profile.features().without(enabled), ..self }
    }

    pub(crate) fn disabled_features(&self) -> Features {
        self.disabled
    }

    /// The version.
    pub fn profile(&self) -> &'static Profile {
        self.profile
    }

    /// The dialect whose commands were added.
    pub fn test_dialect(&self) -> Option<TestDialect> {
        self.tests.as_ref().map(|(dialect, _)| *dialect)
    }

    /// Whether `word` is one of the commands that the dialect added.
    pub fn is_test_command(&self, word: &str) -> bool {
        self.graft_on(self.root).is_some_and(|tests| tests.literal(word).is_some())
    }

    pub(crate) fn root(&self) -> &CommandNode {
        self.root
    }

    pub(crate) fn execute(&self) -> &CommandNode {
        self.execute
    }

    pub(crate) fn is_root(&self, node: &CommandNode) -> bool {
        std::ptr::eq(node, self.root)
    }

    pub(crate) fn permits(&self, node: &CommandNode) -> bool {
        node.permission_level <= self.permission_level
    }

    /// The node whose children may follow `node`.
    #[inline(always)]
    pub(crate) fn continuation<'a>(&'a self, node: &'a CommandNode) -> &'a CommandNode {
        match node.redirect {
            None => node,
            Some(Redirect::Root) => self.root,
            Some(Redirect::Command("execute")) => self.execute,
            Some(Redirect::Command(_)) => self.profile.commands().continuation(node),
        }
    }

    /// The literal child of `parent` that is spelled `word`, permitted or not.
    pub(crate) fn literal<'a>(&'a self, parent: &'a CommandNode, word: &str) -> Option<&'a CommandNode> {
        parent.literal(word).or_else(|| self.graft_on(parent)?.literal(word))
    }

    /// The same for the first word of `text`.
    #[inline(always)]
    pub(crate) fn literal_starting<'a>(
        &'a self,
        parent: &'a CommandNode,
        text: &[u8],
    ) -> Option<&'a CommandNode> {
        match parent.literal_starting(text) {
            None if self.is_root(parent) => self.test_command_starting(text),
            found => found,
        }
    }

    #[cold]
    fn test_command_starting(&self, text: &[u8]) -> Option<&CommandNode> {
        self.graft_on(self.root)?.literal_starting(text)
    }

    /// The permitted literal children of `parent`.
    pub(crate) fn literals<'a>(&'a self, parent: &'a CommandNode) -> impl Iterator<Item = &'a CommandNode> {
        let grafted = self.graft_on(parent).map(CommandNode::literals).unwrap_or_default();
        parent.literals().iter().chain(grafted).filter(|literal| self.permits(literal))
    }

    /// The permitted children of `parent`: its literals, then its arguments.
    pub(crate) fn children<'a>(&'a self, parent: &'a CommandNode) -> impl Iterator<Item = &'a CommandNode> {
        self.literals(parent).chain(parent.arguments().iter().filter(|argument| self.permits(argument)))
    }

    fn graft_on(&self, parent: &CommandNode) -> Option<&CommandNode> {
        self.tests.as_ref().filter(|_| self.is_root(parent)).map(|(_, root)| &**root)
    }
}

/// A node as usage lines show it: `word` or `<argument>`.
pub(crate) fn label(node: &CommandNode) -> String {
    if node.parser.is_some() { format!("<{}>", node.name) } else { node.name.to_owned() }
}
