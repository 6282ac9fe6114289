//! Finding the term that gave a predicate its outcome.

use dps_model::loot::Resource;
use dps_model::predicate::Condition;

use super::{Context, Evaluator};
use crate::context::{Fallible, Server, Source};

/// How many of a list's terms are told, where all of them are to blame.
const MAX_TOLD: usize = 3;

/// Why a predicate did not come out as wanted.
#[derive(Debug, Default)]
pub struct Blame {
    pub text: String,
    /// The objectives of the scores that the term read.
    pub objectives: Vec<String>,
}

/// The term that keeps `predicate` from being `wanted`. There is none if only chance does, which is not drawn again.
pub fn blame(
    server: &mut Server,
    source: &Source,
    predicate: &Resource<Condition>,
    wanted: bool,
) -> Option<Blame> {
    let condition = server.resources.resolve(predicate).ok()?;
    let context = Context::of_command(source);
    Evaluator::new(server, &context)
        .within(condition, |this, condition| this.blame(condition, wanted))
        .ok()?
}

impl Evaluator<'_, '_> {
    fn blame(&mut self, condition: &Condition, wanted: bool) -> Fallible<Option<Blame>> {
        let under = |lead: &str, blame: Blame| Blame { text: format!("{lead}{}", blame.text), ..blame };
        Ok(match condition {
            Condition::AllOf(terms) => self.nested(|this| this.blame_terms(terms, wanted, wanted))?,
            Condition::AnyOf(terms) => self.nested(|this| this.blame_terms(terms, wanted, !wanted))?,
            Condition::Inverted(term) => {
                self.nested(|this| this.blame(term, !wanted))?.map(|blame| under("under `inverted`, ", blame))
            }
            Condition::Reference(id) => self
                .follow(id, |this, file| this.blame(file, wanted))?
                .flatten()
                .map(|blame| under(&format!("in `{id}`, "), blame)),
            Condition::Chance(_) | Condition::EnchantedChance { .. } | Condition::TableBonus { .. } => None,
            leaf if self.test(leaf)? == wanted => None,
            leaf => Some(self.describe(leaf, wanted)),
        })
    }

    fn blame_terms(
        &mut self,
        terms: &[Condition],
        wanted: bool,
        one_decides: bool,
    ) -> Fallible<Option<Blame>> {
        self.spend(terms.len())?;
        let (mut texts, mut objectives) = (Vec::new(), Vec::new());
        for (number, term) in (1..).zip(terms) {
            match self.blame(term, wanted)? {
                Some(blame) if terms.len() == 1 => return Ok(Some(blame)),
                Some(blame) if one_decides => {
                    return Ok(Some(Blame { text: format!("in term {number}, {}", blame.text), ..blame }));
                }
                Some(blame) if texts.len() < MAX_TOLD => {
                    texts.push(format!("in term {number}, {}", blame.text));
                    objectives.extend(blame.objectives);
                }
                None if !one_decides => return Ok(None),
                _ => {}
            }
        }
        let text = if terms.is_empty() { "the list has no terms".to_owned() } else { texts.join("; ") };
        Ok((!one_decides).then_some(Blame { text, objectives }))
    }

    fn describe(&mut self, leaf: &Condition, wanted: bool) -> Blame {
        let mut blame = Blame::default();
        let (context, world) = (self.context, &*self.server.world);
        let detail = match leaf {
            Condition::Entity { target, predicate: Some(predicate) } if wanted => {
                match context.entity(*target) {
                    None => Some("there is no such entity".to_owned()),
                    Some(subject) => self
                        .observe(|observer| observer.first_mismatch(predicate, subject, context.origin))
                        .map(|field| format!("`{field}` does not match")),
                }
            }
            Condition::Scores { target, scores } => {
                let holder = context.entity(*target).and_then(|subject| world.entity_holder(subject.id()?));
                blame.objectives =
                    scores.iter().map(|(objective, _)| objective.as_str().to_owned()).collect();
                let values = blame.objectives.iter().map(|name| {
                    let score =
                        holder.and_then(|holder| world.score(world.names().lookup(name.as_str())?, holder));
                    format!("`{name}` is {}", score.map_or("unset".to_owned(), |score| score.to_string()))
                });
                Some(values.collect::<Vec<_>>().join(", "))
            }
            Condition::IntValue { value, .. } => {
                self.int(value).ok().map(|value| format!("the value is {value}"))
            }
            Condition::FloatValue { value, .. } => {
                self.float(value).ok().map(|value| format!("the value is {value}"))
            }
            _ => None,
        };
        let detail = detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        blame.text = format!("{} is {}{detail}", noun(leaf), !wanted);
        blame
    }
}

/// Several conditions have had more than one name, so they go by what they test.
fn noun(leaf: &Condition) -> &'static str {
    match leaf {
        Condition::Entity { .. } => "`entity_properties`",
        Condition::Scores { .. } => "`entity_scores`",
        Condition::Location(_) => "`location_check`",
        Condition::Time { .. } => "`time_check`",
        Condition::Weather { .. } => "`weather_check`",
        Condition::Tool(_) => "`match_tool`",
        Condition::Block(_) => "the check of a block",
        Condition::IntValue { .. } | Condition::FloatValue { .. } => "the check of a value",
        _ => "a condition",
    }
}
