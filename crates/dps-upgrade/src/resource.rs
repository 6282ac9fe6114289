//! A JSON file of a pack: a resource, or a tag.

use dps_game::{Profile, Registry};
use dps_pack::Kind;
use dps_schema::Subject;

use crate::context::{Context, Remark};
use crate::tree::{Item, Node, Parsed, Syntax};
use crate::walk::{Stage, Walker};
use crate::{ids, rules};

pub(crate) fn upgrade(stages: &[Stage], kind: &Kind, text: &str, remarks: &mut Vec<Remark>) -> String {
    let upgraded = rewrite(text, |value| {
        for stage in stages {
            let mut walker = Walker::new(stage, Syntax::Json, 0);
            match kind {
                Kind::Entry(registry) => {
                    walker.subject(value, Subject::Resource(stage.step.old.registry_name(*registry)))
                }
                Kind::Other(folder) => walker.subject(value, Subject::Resource(folder)),
                Kind::Tag(registry) => remarks.extend(tag(stage, *registry, value)),
                Kind::OtherTag(_) | Kind::Test => {}
            }
            remarks.extend(walker.into_remarks());
            if stage.step.gains(Profile::has_strict_json) {
                value.respell(Syntax::Json);
            }
        }
    });
    upgraded.unwrap_or_else(|| {
        let message = "this cannot be read as JSON, so it is not upgraded".to_owned();
        remarks.push(Remark { offset: 0, message });
        text.to_owned()
    })
}

/// The text of a JSON file after `change`. `None` if it cannot be read.
pub(crate) fn rewrite(text: &str, change: impl FnOnce(&mut Node)) -> Option<String> {
    let Parsed { before, mut value, after, comments } = Parsed::file(text)?;
    change(&mut value);
    let indent =
        before.rsplit_once('\n').map_or("", |(_, line)| &line[..line.len() - line.trim_start().len()]);
    let new = format!("{before}{}{after}", value.print_at(Syntax::Json, indent));
    // A comment whose value is gone moves to the top.
    let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let lost = comments
        .iter()
        .filter(|comment| new != text && !comment.lines().all(|line| new.contains(line.trim())));
    Some(lost.flat_map(|comment| [comment, line_break]).collect::<String>() + &new)
}

fn tag(stage: &Stage, registry: Registry, tag: &mut Node) -> Vec<Remark> {
    let mut context = Context::new(stage.step, Syntax::Json, 0);
    let Some(entries) = tag.get_mut("values").and_then(Node::group) else { return Vec::new() };
    for entry in std::mem::take(entries) {
        context.setting.offset = entry.value.offset.unwrap_or_default();
        let old = entry.value.get("id").unwrap_or(&entry.value).text().unwrap_or_default();
        let mut new = rules::split_types(stage.step, &old)
            .filter(|_| registry == Registry::EntityType)
            .unwrap_or_default();
        if new.is_empty() {
            new = ids::upgrade_tag_entry(&mut context, registry, &old);
        }
        for (position, id) in new.iter().enumerate() {
            let mut entry = if position == 0 { entry.clone() } else { Item::new("", entry.value.clone()) };
            match entry.value.get_mut("id") {
                Some(inner) => inner.set_text(id),
                None => entry.value.set_text(id),
            }
            entries.push(entry);
        }
        entries.extend(new.is_empty().then_some(entry));
    }
    context.remarks
}
