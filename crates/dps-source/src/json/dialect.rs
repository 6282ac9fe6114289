//! The ways in which JSON may depart from the standard.

/// Which tokens there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    /// RFC 8259.
    Standard,
    /// Also control characters, `\'` and an escaped line break in strings, and `TRUE` and its like.
    Tolerant,
    /// All that, and keys and strings in single quotes or none.
    Unquoted,
    /// All that, and `//`, `/* */` and `#` comments, `=` for `:` and `;` for `,`.
    Lenient,
    /// JSON5: comments, single quotes, bare keys, trailing commas, and JavaScript's numbers and escapes.
    Json5,
}

impl Grammar {
    pub(super) fn is_tolerant(self) -> bool {
        matches!(self, Self::Tolerant | Self::Unquoted | Self::Lenient)
    }

    pub(super) fn has_bare_strings(self) -> bool {
        matches!(self, Self::Unquoted | Self::Lenient)
    }

    pub(super) fn has_single_quotes(self) -> bool {
        matches!(self, Self::Unquoted | Self::Lenient | Self::Json5)
    }

    pub(super) fn has_comments(self) -> bool {
        matches!(self, Self::Lenient | Self::Json5)
    }
}

/// What a text may hold.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Its tokens.
    pub grammar: Grammar,
    /// How many arrays and objects may lie one inside another. The reader recurses this far.
    pub max_depth: u16,
    /// Whether a key that [is there already](super::Build::has_key) is refused. If not, its last value wins.
    pub refuses_repeated_keys: bool,
    /// Whether `null` is refused anywhere but as the value of a key.
    pub refuses_bare_null: bool,
    /// Whether what follows the value is left unread.
    pub ignores_trailing_text: bool,
    /// Which characters are white space, besides the standard's four.
    pub is_extra_space: fn(char) -> bool,
    /// What stands for the `\u` escape of half a surrogate pair, unless that is refused.
    pub lone_surrogate: Option<fn(u16) -> char>,
}

impl Dialect {
    /// The standard, nested up to 128 deep.
    pub const STANDARD: Self = Self {
        grammar: Grammar::Standard,
        max_depth: 128,
        refuses_repeated_keys: false,
        refuses_bare_null: false,
        ignores_trailing_text: false,
        is_extra_space: |_| false,
        lone_surrogate: None,
    };

    /// What people write by hand in fixtures and manifests: JSON5, in which no value may be lost to a repeated key.
    pub const RELAXED: Self = Self {
        grammar: Grammar::Json5,
        refuses_repeated_keys: true,
        is_extra_space: |character| character.is_whitespace() || character == '\u{feff}',
        ..Self::STANDARD
    };
}
