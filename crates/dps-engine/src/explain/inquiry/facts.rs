//! Who changed a fact, and who could have.

use std::cmp::Reverse;

use super::{Account, MAX_SUSPECTS};
use crate::explain::fact::{Fact, Topic, on_copy};
use crate::explain::outline::Outline;
use crate::explain::suspects::{self, Aim, Suspect};
use crate::explain::witness::{Change, Step};
use crate::explain::{reading, words};

impl<'p> Account<'_, 'p, '_> {
    pub(super) fn tell_fact(&mut self, topic: &Topic, until: Step, depth: usize) {
        let Topic { fact, label, names, goal } = topic;
        if self.told_facts.contains(fact) {
            return;
        }
        self.told_facts.push(fact.clone());
        let Some(watch) = self.watch(fact, until) else { return };
        if watch.is_given_up {
            return self.say(format!("{label} is too large to follow through this test"), depth);
        }
        let last_by_pack = watch.changes.iter().position(Change::is_by_pack);
        let is_built_on = |index| index == 1 && watch.changes[0].visit.command.contains("players operation");
        let (mut has_told_test, mut has_told_game) = (false, false);
        for (index, change) in watch.changes.iter().enumerate() {
            // The test's author knows its lines, so one of them is enough. Further back, so is one of the pack's.
            let is_news = match change.visit.stack.is_empty() {
                _ if change.is_by_pack() => depth == 0 || last_by_pack == Some(index) || is_built_on(index),
                true => !std::mem::replace(&mut has_told_game, true) && (depth == 0 || index == 0),
                false => !std::mem::replace(&mut has_told_test, true) && (depth == 0 || index == 0),
            };
            if is_news {
                self.tell_change(fact, label, change, index == 0, depth);
            }
            if index == 0 && depth > 0 {
                self.tell_held_item(&change.visit, change.source, depth + 1);
            }
            if last_by_pack == Some(index) {
                self.follow_change(topic, &watch.changes[..index], change, depth);
            }
        }
        let writers: Vec<_> = watch.changes.iter().filter_map(|it| it.visit.stack.first()?.key()).collect();
        let mut suspects = self.suspects.writers(fact, names.first());
        let is_futile = |line| goal.is_some_and(|goal| suspects::leads_away(self.end.resources, line, goal));
        suspects.retain(|&(line, _)| self.tally(line).runs > 0 || !is_futile(line));
        let is_unwritten = suspects.is_empty();
        suspects.retain(|(line, _)| !writers.contains(&line.key()));
        let is_settled = last_by_pack.is_some_and(|index| index == 0 || matches!(fact, Fact::Slots(..)))
            || depth > 0 && !watch.changes.is_empty();
        let mut suspects = self.likeliest(suspects, topic, is_settled, depth);
        if watch.changes.is_empty() && (depth == 0 || is_unwritten) {
            let ever = if is_unwritten { ", and no line was found that could" } else { "" };
            self.say(format!("nothing changed {label}{ever}"), depth);
        }
        let purpose = match fact {
            Fact::Presence(_) => format!("this could remove {label}"),
            _ => format!("this could change {label}"),
        };
        // A line that ran with nearly the right name says more than one that this test had no way to.
        let is_reachable = |&line: &Suspect<'p>| self.is_near(line) || self.is_within_reach(line);
        let has_objective = |name: &str| self.end.world.objectives().any(|it| it.name() == name);
        let is_undeclared = matches!(fact, Fact::Score { objective, .. } if !has_objective(objective));
        let is_at_a_loss = is_undeclared || last_by_pack.is_none() && !suspects.iter().any(is_reachable);
        if self.tell_misspellings(fact, !is_at_a_loss, depth) {
            suspects.clear();
        }
        let is_unexplained = suspects.is_empty();
        for line in suspects {
            // Why that function never ran is told already.
            if !self.told_functions.contains(&line.function.index) {
                self.tell_line(line, &purpose, depth);
            }
        }
        if is_unexplained && (watch.changes.is_empty() || matches!(fact, Fact::Presence(_))) {
            self.tell_near_misses(topic, until, depth);
        }
        if last_by_pack.is_none() && (watch.changes.is_empty() || depth == 0) {
            self.tell_other_sources(fact, names, is_unwritten && watch.changes.is_empty(), depth);
        }
    }

    fn tell_change(&mut self, fact: &Fact, label: &str, change: &Change, is_last: bool, depth: usize) {
        let what = fact.change_text(self.end.profile(), &change.before, &change.after);
        let earlier = if is_last { "" } else { "earlier, " };
        let how = match (change.visit.stack.is_empty(), change.count) {
            (true, _) => ", by the game itself".to_owned(),
            (false, 1) => String::new(),
            (false, count) => format!(" (this line changed it {})", words::times(count)),
        };
        let message = format!("{earlier}{}, {label} {what}{how}", words::when(change.visit.tick));
        self.told_lines.extend(change.visit.stack.first().and_then(|spot| spot.key()));
        self.say_of_visit(&change.visit, message, depth);
    }

    /// Follows the last change that a pack made, which the `later` ones may have undone.
    fn follow_change(&mut self, topic: &Topic, later: &[Change], change: &Change, depth: usize) {
        if let Some(command) = &change.visit.stored_command {
            self.tell_origin(
                command,
                &format!("the command `{}` is written here", words::brief(command)),
                depth + 1,
            );
        }
        self.follow_inputs(change, depth);
        let was_wanted = match topic.names.first() {
            Some(wanted) => change.visit.command.contains(wanted),
            None => !matches!(topic.fact, Fact::Position(_)),
        };
        match later.first() {
            _ if depth > 0 => {}
            None => self.tell_why_not_again(&change.visit, depth + 1),
            Some(last) if was_wanted && !last.visit.stack.is_empty() => {
                self.tell_other_callers(&change.visit, depth + 1)
            }
            Some(_) => {}
        }
    }

    /// Follows what a line computed its value from.
    fn follow_inputs(&mut self, change: &Change, depth: usize) {
        let outline = Outline::of(self.end.resources, &change.visit.command);
        let Some((source, tail)) = change.source.zip(outline.tail()) else { return };
        // They are looked up in the world that the test left, where a search may find another entity.
        let searches = tail.values().filter_map(reading::as_selector).any(|written| written.source != "@s");
        if !searches && let Ok(sight) = on_copy(self.end, |server| reading::inputs(server, &source, tail)) {
            self.follow(&sight.leads, change.visit.step, depth + 1);
        }
    }

    /// Whether its function has run, or a line that calls that has started.
    fn is_near(&self, line: Suspect) -> bool {
        self.has_run(line.function)
            || self.suspects.callers(line.function).iter().any(|&it| self.tally(it).starts > 0)
    }

    /// Whether a line that is on the way to this one has started, or the game can start its function.
    fn is_within_reach(&self, line: Suspect<'p>) -> bool {
        let way = self.suspects.on_the_way_to(line);
        way.iter().any(|&it| self.tally(it).starts > 0)
            || way
                .iter()
                .chain([&line])
                .filter_map(|it| it.function.id.as_ref())
                .any(|id| self.end.resources.is_listed(id) || self.rewarders(id).next().is_some())
    }

    /// The few lines that are most likely meant to change a fact. If a change that is known may well explain it, it
    /// `is_settled`, and only those count that name it or what was wanted.
    fn likeliest(
        &self,
        suspects: Vec<(Suspect<'p>, Aim)>,
        topic: &Topic,
        is_settled: bool,
        depth: usize,
    ) -> Vec<Suspect<'p>> {
        let names = &topic.names;
        // Packs remove entities of many kinds, even if each of them in few lines.
        let are_few = suspects.len() <= MAX_SUSPECTS
            && !matches!(topic.fact, Fact::Presence(_))
            && (depth == 0 || names.is_empty());
        let mentions = |line: Suspect| names.iter().filter(|name| line.mentions(name)).count();
        let weigh = |line: Suspect<'p>, aim| {
            let tally = self.tally(line);
            let is_wanted = names.first().is_some_and(|wanted| line.mentions(wanted));
            let always_failed = tally.runs > 0 && tally.successes == 0;
            // A line that succeeded did what it was written to do, to something else.
            if aim == Aim::Kind && is_settled && (tally.successes > 0 || !is_wanted) {
                return 0;
            }
            // Other parts of a pack write the same scores, and have nothing to do with this test.
            if is_settled && !self.is_near(line) && !self.is_within_reach(line) {
                return 0;
            }
            let around = self.suspects.on_the_way_to(line).into_iter().map(mentions).max().unwrap_or(0);
            8 * usize::from(aim == Aim::Named)
                + 3 * usize::from(is_wanted)
                + 4 * usize::from(always_failed)
                + 2 * mentions(line)
                + around
                + usize::from(are_few || tally.starts > 0)
        };
        let mut weighed: Vec<_> =
            suspects.into_iter().map(|(line, aim)| (weigh(line, aim), self.is_near(line), line)).collect();
        weighed.sort_by_key(|&(weight, is_near, _)| Reverse((weight, is_near)));
        let best = weighed.first().map_or(0, |&(weight, ..)| weight);
        let likely = weighed
            .into_iter()
            .take(MAX_SUSPECTS)
            .filter(|&(weight, ..)| weight > 0 && 3 * weight >= 2 * best);
        likely.map(|(.., line)| line).collect()
    }
}
