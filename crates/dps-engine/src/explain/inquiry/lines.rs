//! What kept a line from having its effect: its own subcommands, a `return` before it, or a call that never came.

use std::cmp::Reverse;

use dps_game::{Id, Registry};
use dps_pack::{Kind, Resource};
use dps_world::entity::Entity;
use serde_json::Value as Json;

use super::{Account, Clue, MAX_DEPTH};
use crate::compile::Function;
use crate::explain::suspects::Suspect;
use crate::explain::witness::{Run, Stop, Visit};
use crate::explain::words;

/// How many of a function's callers are told.
const MAX_CALLERS: usize = 2;
/// Through how many functions that never ran the search for one that did goes.
const MAX_UNCALLED: usize = 64;

impl<'p> Account<'_, 'p, '_> {
    /// `purpose` says what the line could have done, as in "this could change the score".
    pub(super) fn tell_line(&mut self, line: Suspect<'p>, purpose: &str, depth: usize) {
        if !self.told_lines.insert(line.key()) {
            return;
        }
        let (tally, function) = (self.tally(line), line.function);
        if tally.starts == 0 && self.has_run(function) {
            self.say_of_line(line, format!("{purpose}, but its function returned before it"), depth);
            return self.tell_return(function, depth + 1);
        }
        if tally.starts == 0 {
            self.say_of_line(line, format!("{purpose}, but `{}` never ran", function.name()), depth);
            return self.tell_uncalled(function, depth);
        }
        let Some(study) = self.study(line, 0) else { return };
        match (&study.run, &study.stop) {
            (_, Some(stop)) if tally.runs == 0 => {
                self.tell_stop(stop, &format!("{purpose}, but it stopped"), depth)
            }
            (Some(run), _) => {
                self.tell_run(
                    run,
                    &format!(
                        "{purpose}; it ran {},{}",
                        words::times(tally.runs),
                        if tally.runs > 1 { " last" } else { "" }
                    ),
                    depth,
                );
                if run.failure.is_some() {
                    self.tell_open_guard(line, depth + 1);
                }
            }
            _ => {
                self.say_of_line(line, format!("{purpose}; it started {}", words::times(tally.starts)), depth)
            }
        }
    }

    fn tell_stop(&mut self, stop: &Stop, opening: &str, depth: usize) {
        self.say_of_visit(&stop.visit, stop_text(stop, opening), depth);
        self.follow(&stop.sight.leads, stop.visit.step, depth + 1);
    }

    fn tell_run(&mut self, run: &Run, opening: &str, depth: usize) {
        let ending = match (&run.reading, &run.failure) {
            (Err(miss), Some(_)) if !miss.text.is_empty() => format!("\nit failed: {}", miss.text),
            (_, Some(reason)) => format!("\nit failed: {reason}"),
            (Ok(read), None) if !read.text.is_empty() => format!("\nthen {}", read.text),
            _ => String::new(),
        };
        let message = format!("{opening} {} {}{ending}", words::when(run.visit.tick), run.context);
        self.say_of_visit(&run.visit, message, depth);
        let (Ok(sight) | Err(sight)) = &run.reading;
        self.follow(&sight.leads, run.visit.step, depth + 1);
    }

    /// The nearest `return` before a line, if it never kept the line from running. The line may have come too soon.
    fn tell_open_guard(&mut self, line: Suspect<'p>, depth: usize) {
        let mut earlier = Suspect::all_of(line.function).filter(|it| it.line.number < line.line.number);
        let guard =
            earlier.rfind(|it| it.text().contains(" run return")).filter(|&it| self.tally(it).runs == 0);
        if let Some(stop) = guard.and_then(|guard| self.study(guard, 0)?.stop.as_ref()) {
            self.say_of_visit(
                &stop.visit,
                stop_text(stop, "this could have returned before it, but it stopped"),
                depth,
            );
        }
    }

    /// Where a function left off, at the furthest that it ever came.
    fn tell_return(&mut self, function: &'p Function, depth: usize) {
        if let Some(line) = Suspect::all_of(function).rfind(|&line| self.tally(line).starts > 0) {
            self.tell_exit(line, depth);
        }
    }

    pub(super) fn tell_answer(&mut self, id: &Id, depth: usize) {
        let program = self.suspects.program;
        let Some(function) = program.resources.functions.find(id).and_then(|it| program.function(it)) else {
            return;
        };
        let lines = Suspect::all_of(function).filter(|&line| self.tally(line).starts > 0);
        let Some(last) = lines.max_by_key(|&line| self.tally(line).last_start) else { return };
        let tally = self.tally(last);
        if last.mentions("return") && tally.last_run == tally.last_start {
            self.tell_exit(last, depth);
            if let Some((_, callee)) = last.text().split_once("return run function ")
                && let Ok(callee) = Id::parse(callee.split(' ').next().unwrap_or_default())
                && depth < MAX_DEPTH
            {
                self.tell_answer(&callee, depth + 1);
            }
            return;
        }
        self.say(format!("`{id}` came to its end with no `return`"), depth);
        for line in Suspect::all_of(function).filter(|line| line.mentions("return")).take(MAX_CALLERS) {
            self.tell_line(line, "this could return", depth);
        }
    }

    fn tell_exit(&mut self, line: Suspect, depth: usize) {
        self.told_lines.insert(line.key());
        let Some(run) = self.study(line, 0).and_then(|study| study.run.as_ref()) else { return };
        let (Ok(read) | Err(read)) = &run.reading;
        let mut message =
            format!("{}, `{}` returned here", words::when(run.visit.tick), line.function.name());
        if let Some((guard, sight)) = &run.guard {
            message += &format!(", past `{guard}`");
            message.extend((!sight.text.is_empty()).then(|| format!("\nthen {}", sight.text)));
        }
        self.say_of_visit(&run.visit, message, depth);
        let of_guard = run.guard.iter().flat_map(|(_, sight)| &sight.leads);
        self.follow(&of_guard.chain(&read.leads).cloned().collect::<Vec<_>>(), run.visit.step, depth + 1);
    }

    /// Goes up from a function that never ran, to the nearest places that could have led to it.
    fn tell_uncalled(&mut self, function: &'p Function, depth: usize) {
        if !self.told_functions.insert(function.index) {
            return;
        }
        let (mut uncalled, mut next) = (vec![function], 0);
        while let Some(&callee) = uncalled.get(next).filter(|_| next < MAX_UNCALLED) {
            next += 1;
            let purpose = match next {
                1 => format!("this could call `{}`", callee.name()),
                _ => format!("this could lead to `{}`", function.name()),
            };
            let (mut near, far): (Vec<_>, Vec<_>) =
                self.suspects.callers(callee).into_iter().partition(|line| self.has_run(line.function));
            near.retain(|&line| !line.function.is_typed() || self.tally(line).starts > 0);
            near.sort_by_key(|&line| Reverse(self.tally(line).starts > 0));
            near.iter().take(MAX_CALLERS).for_each(|&line| self.tell_line(line, &purpose, depth + 1));
            if self.tell_files_that_run(callee, depth + 1) || !near.is_empty() {
                return;
            }
            let far = far.into_iter().map(|line| line.function).filter(|caller| !caller.is_typed());
            for caller in far {
                if uncalled.iter().all(|known| known.index != caller.index) {
                    uncalled.push(caller);
                }
            }
        }
        let outermost = uncalled.last().map_or("", |function| function.name());
        self.say(
            format!("nothing that ran calls `{outermost}`, and `#minecraft:tick` does not have it"),
            depth + 1,
        );
    }

    /// Tells of the advancements and enchantments that run `function`, and says whether there are any.
    fn tell_files_that_run(&mut self, function: &Function, depth: usize) -> bool {
        let (resources, earlier) = (self.end.resources, self.clues.len());
        let Some(name) = &function.id else { return false };
        for id in self.rewarders(name).take(MAX_CALLERS) {
            self.tell_advancement(id, &format!("`{name}` is the reward of `{id}`, which"), depth);
        }
        let enchantments = resources.index.active(&Kind::Entry(Registry::Enchantment));
        let naming = enchantments.filter(|file| !file.pack.is_game());
        for (file, place) in
            naming.filter_map(|file| Some((file, file.place_of_id(None, name)?))).take(MAX_CALLERS)
        {
            let slots =
                innermost(file, "/slots".to_owned()).map(|(_, slots)| format!("; its slots are {slots}"));
            let message = format!(
                "the enchantment `{}` runs `{name}`, but did not apply{}",
                file.id,
                slots.unwrap_or_default()
            );
            self.say_of_file(file, Some(place.line), message, depth);
        }
        self.clues.len() > earlier
    }

    /// `subject` names the advancement, at the start of a sentence.
    pub(super) fn tell_advancement(&mut self, id: &Id, subject: &str, depth: usize) {
        let resources = self.end.resources;
        let file = resources.index.get(&Kind::Entry(Registry::Advancement), id);
        let Some((file, advancement)) = file.zip(resources.data.advancement_tree.get(id)) else { return };
        let progress = |name: &str| {
            let mut players = self.end.world.entities().filter_map(|(_, entity)| Entity::player(entity));
            players.any(|player| player.advancements.get(id).is_some_and(|met| met.get(name) == Some(&true)))
        };
        if advancement.is_done(progress) {
            let message = format!("{subject} stayed done, so it could not be given again");
            return self.say_of_file(file, None, message, depth);
        }
        let miss_of =
            |name: &smol_str::SmolStr| self.evidence.missed_criteria.get(&(id.clone(), name.clone()));
        let open = advancement.criteria.iter().filter(|criterion| !progress(&criterion.name));
        let Some(name) = open.map(|criterion| &criterion.name).min_by_key(|name| miss_of(name).is_none())
        else {
            return;
        };
        let (pointer, message) = match miss_of(name) {
            Some(miss) => {
                self.has_missed_item |= miss.item.is_some();
                let item = miss.item.as_ref().map(|item| format!("\nthe item was {}", words::stack(item)));
                let message =
                    format!("{subject} missed `{name}`: {}{}", miss.reason, item.unwrap_or_default());
                (format!("conditions/{}", miss.field), message)
            }
            None => {
                ("trigger".to_owned(), format!("{subject} waits for `{name}`, whose trigger did not fire"))
            }
        };
        let (pointer, json) = innermost(file, format!("/criteria/{}/{pointer}", escaped(name))).unzip();
        let line = pointer.and_then(|pointer| file.place_of(&pointer)).map(|place| place.line);
        self.clues.push(Clue {
            message,
            depth,
            file: Some(file.file()),
            line,
            command: json,
            callers: Vec::new(),
        });
    }

    /// Why a line that counts something up or down did not go on. That it stopped is most often as it should be, so
    /// the reason for that is not followed.
    pub(super) fn tell_why_not_again(&mut self, visit: &Visit, depth: usize) {
        const COUNTING: [&str; 4] = ["players add ", "players remove ", "item modify ", " append "];
        if !COUNTING.iter().any(|words| visit.command.contains(words)) {
            return;
        }
        let lines: Vec<_> = visit.stack.iter().filter_map(|spot| self.suspects.find(spot.key()?)).collect();
        let Some(&line) = lines.iter().find(|&&line| self.tally(line).last_start > visit.step) else {
            let Some(outermost) = lines.last().and_then(|line| line.function.id.as_ref()) else { return };
            if let Some(id) = self.rewarders(outermost).next() {
                self.tell_advancement(id, &format!("that was the reward of `{id}`, which then"), depth);
            }
            return;
        };
        if self.tally(line).last_run <= visit.step
            && let Some(stop) = self.study(line, visit.step).and_then(|study| study.stop.as_ref())
        {
            self.say_of_visit(&stop.visit, stop_text(stop, "after that, this stopped"), depth);
        }
        // Its own function went on being called, and turned back before it.
        if let [writer, caller, ..] = lines[..]
            && caller.key() == line.key()
            && let Some(exit) = Suspect::all_of(writer.function).max_by_key(|&it| self.tally(it).last_start)
            && exit.line.number < writer.line.number
        {
            self.tell_exit(exit, depth);
        }
    }

    /// The calls that never came, of a function whose change was undone.
    pub(super) fn tell_other_callers(&mut self, visit: &Visit, depth: usize) {
        let Some(line) = visit.stack.first().and_then(|spot| self.suspects.find(spot.key()?)) else { return };
        let mut callers = self.suspects.callers(line.function);
        callers.retain(|&caller| !caller.function.is_typed() && self.tally(caller).runs == 0);
        let purpose = format!("this could call `{}` again", line.function.name());
        // Of a helper that is called from everywhere, the callers say nothing.
        if callers.len() <= MAX_CALLERS {
            callers.into_iter().for_each(|caller| self.tell_line(caller, &purpose, depth));
        }
    }
}

fn stop_text(stop: &Stop, opening: &str) -> String {
    match stop.sight.text.as_str() {
        "" => format!("{opening} at `{}`", stop.subcommand),
        seen => format!("{opening} at `{}`\n{}, {seen}", stop.subcommand, words::when(stop.visit.tick)),
    }
}

/// The innermost part of the JSON at `pointer` that has all of its content, as a pointer and as text.
fn innermost(file: &Resource, mut pointer: String) -> Option<(String, String)> {
    let document: Json = serde_json::from_str(&file.text().ok()?).ok()?;
    let whole = document.pointer(&pointer)?;
    let mut part = whole;
    loop {
        let (step, only) = match part {
            Json::Object(members) if members.len() == 1 => {
                members.iter().map(|(key, it)| (escaped(key), it)).next()?
            }
            Json::Array(elements) if elements.len() == 1 => ("0".to_owned(), &elements[0]),
            _ => return Some((pointer, whole.to_string())),
        };
        (pointer, part) = (format!("{pointer}/{step}"), only);
    }
}

/// A key as a step of a JSON pointer.
fn escaped(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}
