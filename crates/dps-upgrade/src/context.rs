//! What a rule knows of the value that it is given, and where it leaves notes.

use dps_game::Profile;

use crate::tree::{Node, Syntax};

/// Two releases with no data set between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) old: &'static Profile,
    pub(crate) new: &'static Profile,
}

/// A question to ask of a release.
pub(crate) type Capability = fn(&Profile) -> bool;

impl Step {
    /// Whether this is the step with which something became true.
    pub(crate) fn gains(self, capability: Capability) -> bool {
        capability(self.new) && !capability(self.old)
    }
}

/// What a command does with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    /// It makes something of it, so what is left out has its default.
    Whole,
    /// It merges it into what is there, compound by compound.
    Merge,
    /// It puts it in place of a part of what is there.
    Replace,
    /// It reads or compares the parts that are given.
    Test,
    /// It writes a number, or a copy of the game's own data.
    Fill,
    /// It writes a copy from a storage, which is not upgraded.
    FillFromStorage,
}

/// Something that is left to the author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    /// Where in the file, as it was.
    pub(crate) offset: usize,
    pub(crate) message: String,
}

/// The circumstances of a value, which those inside it inherit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub(crate) syntax: Syntax,
    pub(crate) usage: Usage,
    pub(crate) offset: usize,
    /// Whether loading the file will not show that an id is unknown, as in a macro line or a string.
    pub(crate) is_unchecked: bool,
    /// The definition that has the nearest key.
    pub(crate) owner: &'static str,
}

#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) step: Step,
    pub(crate) setting: Setting,
    /// The nearest key.
    pub(crate) key: String,
    pub(crate) remarks: Vec<Remark>,
}

impl Context {
    pub(crate) fn new(step: Step, syntax: Syntax, offset: usize) -> Self {
        let setting = Setting { syntax, usage: Usage::Whole, offset, is_unchecked: false, owner: "" };
        Self { step, setting, key: String::new(), remarks: Vec::new() }
    }

    /// Leaves something to the author. The message follows the name of the release that made the change.
    pub(crate) fn leave(&mut self, message: impl std::fmt::Display) {
        let message = format!("{}: {message}", self.step.new.data_set().name());
        self.remarks.push(Remark { offset: self.setting.offset, message });
    }

    /// Whether a value comes from a macro's argument or a storage, which are not upgraded.
    pub(crate) fn keeps_old_form(&self, value: &Node) -> bool {
        value.is_hole() && (!value.is_unseen() || self.setting.usage == Usage::FillFromStorage)
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.setting.usage == Usage::Whole
    }

    pub(crate) fn is_test(&self) -> bool {
        self.setting.usage == Usage::Test
    }
}
