//! Nothing in a manifest, a fixture, an event or a shorthand is skipped in silence.

use std::path::Path;

use datapack_sandbox::{DiagnosticCode, ErrorCode, Result};
use dps_test::assertion::Assertion;
use dps_test::{Attempt, Detail, Manifest, RunOptions};

use crate::assertions::busy_world;
use crate::manifests::{failures, folder, run};

fn judged(text: &str) -> Result<Attempt> {
    let mut attempt = busy_world(Detail::FULL)?;
    attempt.check([("it", &text.parse()?, Path::new(""))]).map(|()| attempt)
}

fn unknown_names(text: &str) -> Result<Vec<String>> {
    let attempt = judged(text)?;
    assert_eq!(attempt.failures(), [""; 0], "{text}");
    let warnings = attempt.warnings().filter(|warning| warning.code == DiagnosticCode::UnknownName);
    Ok(warnings.map(ToString::to_string).collect())
}

/// The warnings of a manifest that has the example pack and these keys, each with its line.
fn warnings(keys: &str) -> Result<Vec<String>> {
    let result = run(&[("m.dps.json", &format!("{{packs: [PACK],\n{keys}}}"))])?;
    let warnings = result.attempts[0].warnings().map(|warning| {
        assert!(warning.file.as_ref().is_some_and(|file| file.ends_with("m.dps.json")), "{warning}");
        format!("{} {}: {}", warning.line.unwrap_or(0), warning.code, warning.message)
    });
    Ok(warnings.collect())
}

#[test]
fn every_kind_in_one_assertion_is_checked() -> Result<()> {
    let both = "{world: {gameTime: 0}, storage: {id: 't:s', path: 'x', equals: 5}}";
    let result = run(&[("m.dps.json", &format!("{{packs: [PACK], assertions: [{both}]}}"))])?;
    assert_eq!(
        failures(&result),
        ["assertion 1 (/assertions/0/storage): storage t:s x expected 5 but was missing"]
    );
    assert!(!judged(both)?.passed());
    assert!(judged("{world: {gameTime: 0}, team: {name: 'red'}}")?.passed());
    Ok(())
}

#[test]
fn what_would_be_lost_is_refused_with_its_line() {
    let cases = [
        ("steps: [{load: true, function: 'mill:order'}]", "has both `load` and `function`"),
        ("steps: [{commands: [], functionText: ''}]", "has both `commands` and `functionText`"),
        ("steps: [{allowFailure: true}]", "has no action"),
        ("steps: [{tick: 1}]", "did you mean `ticks`?"),
        ("steps: [{loot: {table: 'a:b', count: 2}}]", "belong in a `loot` assertion"),
        ("assertion: []", "did you mean `assertions`?"),
        ("assertions: [{world: {seed: 0}, storag: {}}]", "did you mean `storage`?"),
        ("assertions: [{output: {text: 'a', equals: 'b'}}]", "is another name for `text`"),
        ("assertions: [{eventTrace: {key: 'a', button: 'b'}}]", "is another name for `button`"),
        ("world: {players: [{name: 'A', pos: [0, 1, 0], position: [0, 2, 0]}]}", "is another name for `pos`"),
        ("assertions: [{player: {name: 'Steve', health: NaN}}]", "NaN is not a finite number"),
        ("assertions: [], assertions: []", "the key `assertions` is given a second time"),
        ("world: {storage: {'a:b': {x: 1, 'x': 2}}}", "the key `x` is given a second time"),
    ];
    for (keys, cause) in cases {
        let error = run(&[("m.dps.json", &format!("{{packs: [PACK],\n{keys}}}"))]).expect_err(keys);
        assert!(error.code() == ErrorCode::InputFormat && error.message().contains(cause), "{error}");
        assert!(error.location().is_some_and(|place| place.line == Some(2)), "{error}");
    }
}

#[test]
fn includes_and_fixture_files_are_read_as_strictly() {
    let cases = [
        ("include: 'b.json'", r#"{"steps": [], "steps": []}"#, "given a second time"),
        ("world: {extends: 'b.json'}", r#"{"seed": 1, "seed": 2}"#, "given a second time"),
        ("world: {extends: 'b.json'}", "{world: {scors: []}}", "did you mean `scores`?"),
    ];
    for (keys, other, cause) in cases {
        let error =
            run(&[("a.json", &format!("{{packs: [PACK], {keys}}}")), ("b.json", other)]).expect_err(keys);
        assert!(error.message().contains(cause) && error.to_string().contains("b.json"), "{error}");
    }
}

#[test]
fn notes_and_harmless_repeats_are_no_mistake() -> Result<()> {
    let text = "{packs: [PACK], steps: [{comment: 'x', load: false, ticks: 1}, {reset: false}],
                 assertions: [{world: {time: 1, dayTime: 1}}]}";
    let folder = folder(&[("a.json", text)]);
    let manifest = Manifest::load(folder.path().join("a.json"))?;
    assert!(manifest.run(&RunOptions::default())?.passed());
    assert_eq!(manifest.warnings().len(), 1);
    Ok(())
}

#[test]
fn a_key_without_effect_gives_a_warning() -> Result<()> {
    let event = |fields| format!("steps: [{{event: {{player: 'Steve', {fields}}}}}]");
    let cases = [
        ("world: {weatherDuration: 5}".into(), "$/world/weatherDuration has no effect without `weather`"),
        (
            "steps: [{ticks: 0, source: 'x'}]".into(),
            "$/steps/0/source has no effect without `commands` or `functionText`",
        ),
        (
            "assertions: [{team: {name: 'a', member: 'b', exists: false}}]".into(),
            "$/assertions/0/team/member is not checked, since `exists` is false",
        ),
        (event("type: 'moved', pos: [1, 2, 3]"), "the event's `blockPos` has no effect on `moved`"),
        (event("type: 'item_used', count: 2"), "the event's `count` has no effect without `item`"),
    ];
    for (keys, message) in cases {
        assert_eq!(warnings(&keys)?, [format!("2 unknown-key: {message}")]);
    }
    assert_eq!(warnings(&event("type: 'danced'"))?, ["2 unknown-name: unknown event type `danced`"]);
    assert!(warnings(&event("type: 'slept_in_bed'"))?[0].starts_with("2 unsupported"));
    assert!("player Steve item_picked_up apple 5".parse::<datapack_sandbox::PlayerEvent>().is_err());
    Ok(())
}

#[test]
fn an_assertion_that_checks_nothing_fails() -> Result<()> {
    for text in [
        "{world: {}}",
        "{world: {worldBorder: {}}}",
        "{world: {worldSpawn: {}}}",
        "{block: {pos: [0, 0, 0]}}",
        "entity:*>=0",
        "{entity: {type: 'cow', exists: false, count: 2}}",
        "{entity: {type: 'cow', count: 0, effect: 'speed'}}",
        "{scheduled: {id: 'trail:fed', dueTick: 9, exists: false, count: 1}}",
        "{advancement: {player: 'Steve', id: 'trail:tour'}}",
        "{advancement: {player: 'Steve', id: 'trail:tour', done: false, criterionDone: true}}",
        "{output: {command: 'give', payloadPath: 'totalCount', payload: {path: 'nothing'}}}",
    ] {
        assert!(!judged(text)?.passed(), "{text}");
    }
    let result = run(&[("a.json", "{packs: [PACK], coverage: {minimumLine: 100, include: 'mil:*'}}")])?;
    assert!(failures(&result)[0].starts_with("no function is measured"));
    assert_eq!(
        warnings("coverage: {minimumLine: 0, include: ['mill:*', 'mil:*']}")?,
        ["2 unknown-name: the coverage pattern `mil:*` includes no function"]
    );
    Ok(())
}

#[test]
fn no_part_of_an_operator_is_read_as_a_name() {
    let texts = "score:#a:n==0 score:#a:n!=0 score:#a:n=>0 score:#a:n<>=0 entity:*@t!=0 entity:*@t==0 item:Steve:egg!=0 \
                 storage:a:b:x!=1 storage:a:b:x==1 snapshot:gameTime>=0 trace:say!=0 trace:say>=0 team:red!=0 \
                 output-command:say!=0 output-channel:chat>=0 output-target:Steve=1! output-count:Hi!=0 diagnostic:boom<=0 \
                 diagnostic:COMAND_ERROR=0 event-trace:Steve:tick!=0 gamerule:pvp!=true diff:/a!=added \
                 output-payload:give:n!=1 player:Steve:xp! scoreboard-objective:n:criteria! loot:a:b:count=1:count=2 \
                 predicate:a:b=false:equals=true advancement:Steve:a:b=false:done=true {world:{seed:0,sed:1}}";
    for text in texts.split_whitespace() {
        assert!(text.parse::<Assertion>().is_err(), "{text}");
    }
    assert!("output-count:Hi!=1".parse::<Assertion>().is_ok());
}

#[test]
fn a_name_that_nothing_has_gives_a_warning() -> Result<()> {
    let cases = [
        ("entity:zombi=0", "`minecraft:zombie`?"),
        ("{entityCount: {dimension: 'nether', equals: 0}}", "unknown dimension"),
        ("{item: {player: 'Steve', id: 'bred', exists: false}}", "`minecraft:bread`?"),
        ("{item: {player: 'Steve', slot: 36, exists: false}}", "no slot 36"),
        ("{entity: {type: 'pig', effect: {id: 'sped', exists: false}}}", "`minecraft:speed`?"),
        ("{entity: {type: 'pig', attribute: {id: 'max_helth', exists: false}}}", "`max_health`?"),
        ("{entity: {type: 'pig', equipment: {slot: 'head', exists: false}}}", "unknown equipment slot"),
        ("output-channel:caht!", "`chat`?"),
        ("output-command:telraw!", "`tellraw`?"),
        ("{output: {command: 'team jion', count: 0}}", "`team join`?"),
        ("output-target:steve!", "`Steve`?"),
        ("score:#a:b:nn=0", "unknown objective `nn`"),
        ("score:@a:n=0", "selects nothing"),
        ("team:rde!", "`red`?"),
        ("bossbar:t:barr!", "`t:bar`?"),
        ("storage:t:s:wrod!", "`word`?"),
        ("snapshot:score.n!", "`scores`?"),
        ("gamerule:keep_invetory!", "`keep_inventory`?"),
        ("scheduled:trail:fedd!", "`trail:fed`?"),
        ("scoreboard-display:sidbar!", "`sidebar`?"),
        ("advancement:Steve:trail:tuor=false", "`trail:tour`?"),
        ("advancement:Steve:trail:tour:criterion=nethr:criterionDone=false", "`nether`?"),
        ("{player: {name: 'Steve', stat: {id: 'jmp', equals: 0}}}", "`minecraft:jump`?"),
        ("trace:sya=0", "`say`?"),
        ("{trace: {function: 'trail:nope', count: 0}}", "unknown function"),
        ("event-trace:Steve:block_plaecd=0", "`block_placed`?"),
        ("{eventTrace: {block: 'drit', count: 0}}", "`minecraft:dirt`?"),
        ("{diagnostic: {code: 'COMAND_ERROR', count: 0}}", "`COMMAND_ERROR`?"),
        ("{snapshotDiff: {kind: 'deleted', count: 0}}", "unknown kind of change"),
        ("{snapshotDiff: {path: 'scores.n', count: 0}}", "JSON Pointer"),
    ];
    for (text, part) in cases {
        let warnings = unknown_names(text)?;
        assert!(matches!(&warnings[..], [only] if only.contains(part)), "{text}: {warnings:?}");
    }
    Ok(())
}

#[test]
fn an_absence_that_may_be_meant_gives_none() -> Result<()> {
    let texts = "team:blue! team:red2! player:Alex! score:#a:c:n=0 storage:t:other! entity:cow=0 \
                 output-command:tell! output-command:get! snapshot:traces[999]!";
    for text in texts.split_whitespace() {
        assert_eq!(unknown_names(text)?, [""; 0], "{text}");
    }
    let steps = "steps: [{commands: ['team add miners', 'team add diners', 'team remove diners']}]";
    assert_eq!(
        warnings(&format!("{steps}, assertions: [{{team: {{name: 'diners', exists: false}}}}]"))?,
        [""; 0]
    );
    Ok(())
}

#[test]
fn a_reset_keeps_warnings_and_coverage() -> Result<()> {
    let steps = "steps: [{commands: [\n'say a',\n'locate biome plains']}, {reset: true}]";
    assert!(matches!(&warnings(steps)?[..], [only] if only.starts_with("4 unsupported")));
    let text = "{packs: [PACK], steps: [{load: true}, {reset: true}], coverage: {minimumLine: 100, include: 'mill:setup'}}";
    assert_eq!(failures(&run(&[("a.json", text)])?), [""; 0]);
    Ok(())
}

#[test]
fn what_an_assertion_needs_and_the_sandbox_lacks_is_a_warning() -> Result<()> {
    let assertion = "assertions: [{advancement: {player: 'Steve', id: 'story/root', done: false}}]";
    assert!(matches!(&warnings(assertion)?[..], [only] if only.starts_with("2 game-data-needed")));
    Ok(())
}
