//! Which format fields a version requires of a pack or an overlay, and which it forbids.

use dps_game::Profile;
use dps_source::json::{Flaw, Path};

use super::format::{Field, Formats, Owner};

/// The last format without a minor part, that of 1.21.8.
const LAST_OLD_FORMAT: u32 = 81;

/// A rule that is broken, with a path from the object that has the format fields.
type Verdict = Result<(), Flaw>;

/// `key` is the field at fault, which may be absent.
fn breach(key: &str, message: impl Into<String>) -> Verdict {
    Err(Flaw::new(Path::default().key(key), message))
}

fn breach_with_fix(key: &str, message: impl Into<String>, hint: impl Into<String>) -> Verdict {
    breach(key, message).map_err(|flaw| Flaw { hint: Some(hint.into()), ..flaw })
}

impl Formats {
    /// Whether the range reaches the versions that know only the older fields.
    pub(super) fn reach_old_versions(&self, profile: &Profile) -> bool {
        self.range(profile).is_some_and(|range| range.min.major <= LAST_OLD_FORMAT)
    }

    /// Finds the first rule that `profile` sees broken. `needs_old_fields` says whether this range, or for an overlay
    /// that of any overlay, [reaches old versions](Self::reach_old_versions).
    pub(super) fn check(&self, profile: &Profile, needs_old_fields: bool) -> Verdict {
        self.check_old_shapes()?;
        if profile.has_minor_pack_formats() {
            self.check_new_fields(needs_old_fields)?;
        } else if self.owner == Owner::Overlay {
            self.require_majors(" before 1.21.9", profile)?;
        }
        self.check_pack_format(profile, needs_old_fields)?;
        if self.has_mistaken_key && self.majors.is_absent() && self.reach_old_versions(profile) {
            return self.mistaken_key();
        }
        Ok(())
    }

    pub(super) fn check_old_shapes(&self) -> Verdict {
        let key = self.owner.majors_key();
        match (self.pack_format, self.majors) {
            (Field::Malformed, _) => breach("pack_format", "`pack_format` must be one whole number"),
            (_, Field::Malformed) => breach(
                key,
                format!(
                    "`{key}` must be a number, `[min, max]`, or an object with `min_inclusive` and `max_inclusive`"
                ),
            ),
            (_, Field::Given([min, max])) if min > max => {
                breach(key, format!("`{key}` runs backwards, from {min} to {max}"))
            }
            _ => Ok(()),
        }
    }

    fn check_new_fields(&self, needs_old_fields: bool) -> Verdict {
        let malformed =
            |key| breach(key, format!("`{key}` must be a number such as 88 or a pair such as [107, 1]"));
        let (min, max) = match (self.min_format, self.max_format) {
            (Field::Malformed, _) => return malformed("min_format"),
            (_, Field::Malformed) => return malformed("max_format"),
            (Field::Given(_), Field::Absent) => {
                return breach("min_format", "`min_format` needs a `max_format`");
            }
            (Field::Absent, Field::Given(_)) => {
                return breach("max_format", "`max_format` needs a `min_format`");
            }
            (Field::Absent, Field::Absent) => return self.check_without_new_fields(),
            (Field::Given(min), Field::Given(max)) => (min, max),
        };
        if min > max {
            return breach("min_format", "the range runs backwards: `min_format` is above `max_format`");
        }
        let key = self.owner.majors_key();
        let reach = match self.owner {
            Owner::Pack => "the pack reaches",
            Owner::Overlay => "an overlay reaches",
        };
        match self.majors.given() {
            None if needs_old_fields => {
                self.require_majors(&format!(" when {reach} a format below 82"), Profile::latest())
            }
            None => Ok(()),
            Some(_) if !needs_old_fields => breach_with_fix(
                key,
                format!("`{key}` is not allowed unless {reach} a format below 82"),
                "remove it",
            ),
            Some([first, _]) if first != min.major => {
                breach(key, format!("`{key}` starts at {first}, but `min_format` is {min}"))
            }
            Some([_, last]) if last != max.major && last != LAST_OLD_FORMAT => breach_with_fix(
                key,
                format!("`{key}` ends at {last}, but `max_format` is {}", max.major),
                format!("end it at {} or at {LAST_OLD_FORMAT}", max.major),
            ),
            Some(_) => Ok(()),
        }
    }

    fn check_without_new_fields(&self) -> Verdict {
        match self.range(Profile::latest()) {
            None => breach("min_format", "`min_format` and `max_format` are required"),
            Some(range) if range.max.major > LAST_OLD_FORMAT => breach_with_fix(
                "min_format",
                format!("`min_format` and `max_format` are required for a format above {LAST_OLD_FORMAT}"),
                format!(r#"add `"min_format": {}, "max_format": {}`"#, range.min.major, range.max.major),
            ),
            Some(_) => Ok(()),
        }
    }

    fn require_majors(&self, when: &str, profile: &Profile) -> Verdict {
        let key = self.owner.majors_key();
        let message = format!("`{key}` is required{when}");
        match self.range(profile) {
            _ if !self.majors.is_absent() => Ok(()),
            _ if self.has_mistaken_key => self.mistaken_key(),
            Some(range) => breach_with_fix(
                key,
                message,
                format!(r#"add `"{key}": [{}, {}]`"#, range.min.major, range.max.major),
            ),
            None => breach(key, message),
        }
    }

    fn mistaken_key(&self) -> Verdict {
        let (wrong, right) = (self.owner.mistaken_key(), self.owner.majors_key());
        breach_with_fix(
            wrong,
            format!("`{wrong}` is not read here; the key is `{right}`"),
            format!("rename it to `{right}`"),
        )
    }

    fn check_pack_format(&self, profile: &Profile, needs_old_fields: bool) -> Verdict {
        let Some(range) = self.range(profile).filter(|_| self.owner == Owner::Pack) else { return Ok(()) };
        let fix = || format!(r#"add `"pack_format": {}`"#, range.min.major);
        match self.pack_format.given() {
            None if !profile.has_minor_pack_formats() => {
                breach_with_fix("pack_format", "`pack_format` is required before 1.21.9", fix())
            }
            None if needs_old_fields => breach_with_fix(
                "pack_format",
                "`pack_format` is required when the pack reaches a format below 82",
                fix(),
            ),
            Some(format) if !(range.min.major..=range.max.major).contains(&format) => {
                breach("pack_format", format!("`pack_format` is {format}, but the pack declares {range}"))
            }
            _ => Ok(()),
        }
    }
}
