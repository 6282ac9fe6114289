//! Every shorthand, and the rules that assertions share, against one busy world.

use std::path::Path;

use datapack_sandbox::setup::WorldSetup;
use datapack_sandbox::{PlayerEvent, Result, Sandbox};
use dps_test::assertion::Assertion;
use dps_test::{Attempt, Baseline, Detail, TraceFilter};
use serde_json::json;

const COMMANDS: &str = r#"
    scoreboard objectives add n dummy
    scoreboard players set #a:b n 3
    scoreboard objectives setdisplay sidebar n
    data merge storage t:s {on:true,f:0.1f,word:"a=b",list:[{k:1b,v:[1,2]},{k:2b,v:[3],w:"x]"}]}
    summon pig 1.0 2.0 3.0 {Tags:["p"]}
    give Steve egg 5
    setblock -1 64 2 stone
    team add red
    team join red Steve
    bossbar add t:bar "Bar"
    gamerule keep_inventory true
    schedule function trail:fed 5t
    forceload add -32 16
    say Hello   there
    tellraw Steve {text:"Hi",color:"red",bold:true}
    locate biome plains
    frobnicate"#;

pub(crate) fn busy_world(detail: Detail) -> Result<Attempt> {
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/manifests/packs/trail");
    let setup = json!({"biomes": [{"pos": [0, 64, 0], "id": "desert"}], "randomSequences": {"t:dice": 7}});
    let mut sandbox =
        detail.configure(Sandbox::builder().pack(pack).world(WorldSetup::from_json(&setup)?)).build()?;
    let baseline = Baseline::take(&sandbox);
    let errors = COMMANDS.lines().filter(|command| sandbox.run_command(command).is_err());
    assert_eq!(errors.map(str::trim).collect::<Vec<_>>(), ["frobnicate"]);
    sandbox.inject_event(&"player Steve block_placed dirt 4 64 4".parse::<PlayerEvent>()?)?;
    sandbox.grant_advancement("Steve", "trail:tour", Some("nether"))?;
    Ok(Attempt::new(sandbox, baseline))
}

/// Judges in a world that has recorded no more than the assertion says that it needs.
fn failure(text: &str) -> Result<Option<String>> {
    let assertion: Assertion = text.parse()?;
    let mut attempt = busy_world(assertion.detail())?;
    attempt.check([("it", &assertion, Path::new(""))])?;
    Ok(attempt.failures().first().cloned())
}

/// Each line has one that holds, ` <> `, and one that does not.
fn check_pairs(pairs: &str) -> Result<()> {
    for line in pairs.trim().lines() {
        let (holds, fails) = line.trim().split_once(" <> ").expect("a pair");
        assert_eq!(failure(holds)?, None, "{holds}");
        assert!(failure(fails)?.is_some(), "{fails} should fail");
    }
    Ok(())
}

#[test]
fn shorthands_about_state() -> Result<()> {
    check_pairs(
        r#"
        score:#a:b:n=3 <> score:#a:b:n=4
        score:#a:b:n>=3 <> score:#a:b:n<=2
        score:#unset:nothing=0 <> score:#unset:nothing>=1
        storage:t:s? <> storage:t:other?
        storage:t:s:on=true <> storage:t:s:on="1"
        storage:t:s:f=0.1 <> storage:t:s:f!
        storage:t:s:word=a=b <> storage:t:s:word=a
        storage:t:s:list[{k:2b}].v=[3] <> storage:t:s:list[{v:[1]}]?
        storage:t:s:list[{w:"x]"}].k=2 <> storage:t:s:list[-3]?
        storage:t:s:list[].w? <> storage:t:s:list[].v[0]=3
        snapshot:scores.n.#a:b=3 <> snapshot:scores.m?
        snapshot:traces[0].root=scoreboard <> snapshot:version=1.21.4
        diff:/scores/n=added <> diff:/scores/n=changed
        entity:pig@p=1 <> entity:pig@q>=1
        entity:*=2 <> entity:minecraft:cow>=1
        item:Steve:minecraft:egg@0=5 <> item:Steve:egg@1=5
        item:Steve:egg>=5 <> item:Steve:egg<=4
        block:-1,64,2=stone <> block:-1,64,2!
        block:0,0,0! <> block:0,0,0?
        biome:0,64,0=desert <> biome:40,64,0=desert
        player:Steve <> player:Alex
        player:Alex! <> player:Steve!
        player:Steve:slot=0 <> player:Steve:health=19.5
        player:Steve:dimension=minecraft:overworld <> player:Steve:inventoryCount=2
        world:weather=clear <> world:time=1
        team:red@Steve <> team:red=2
        team:red <> team:blue?
        bossbar:t:bar:name=Bar <> bossbar:t:bar:visible=false
        bossbar:t:bar <> bossbar:t:bar!
        gamerule:keepInventory=true <> gamerule:minecraft:keep_inventory=false
        gamerule:pvp! <> gamerule:pvp?
        scheduled:trail:fed=5 <> scheduled:trail:fed!
        scoreboard-display:sidebar=n <> scoreboard-display:list?
        scoreboard-objective:n:rendertype=integer <> scoreboard-objective:n:criteria=health
        forceload:-2,1 <> forced-chunk:-2,1!
        random-sequence:t:dice=7 <> random-sequence:t:dice=8
        advancement:Steve:trail:tour=false <> advancement:Steve:trail:tour
        advancement:Steve:trail:tour:criterion=nether <> advancement:Steve:trail:tour:criterion=nether:done=true
        predicate:trail:high_up=false:player=Steve <> predicate:trail:high_up:player=Steve
        loot:trail:pebble:count=1:item=minecraft:flint <> loot:trail:pebble:item=stone
        "#,
    )
}

#[test]
fn shorthands_about_records() -> Result<()> {
    check_pairs(
        r"
        trace:team=2 <> trace:team=1
        trace:add red <> trace:add blue
        trace-output:Hello@Steve <> trace-output:Hello@Alex
        event-trace:Steve:block-placed@4,64,4=1 <> event-trace:Steve:block_placed@4,64,5
        diagnostic:INPUT_FORMAT:frobnicate=1 <> diagnostic:COMMAND_ERROR
        diagnostic:frobnicate <> diagnostic=0
        warning=1 <> warning:nothing like it
        unsupported:locate <> unsupported=0
        output:Hello <> output-exact:Hello
        output-matches:(?<=> )\p{Upper}ello\Q \E <> output-matches:^Hello
        output-normalized:Hello there <> output:Hello there
        output-normalized-exact:<Server> Hello there <> output-normalized-matches:o\s\st
        output-count:Hello=1 <> output-order:1:Hello
        output-command:give=1 <> output-command:say!
        output-channel:data? <> output-channel:title?
        output-target:Alex! <> output-target:Steve=0
        output-segment:H|color=red|bold=true@Steve <> output-segment:H|italic=true
        output-segment-matches:^(Hi|Ho)$ <> output-segment-exact:H
        output-payload:give:item.id=minecraft:egg <> output-payload:give:nothing
        ",
    )
}

#[test]
fn a_failure_gives_expected_and_actual() -> Result<()> {
    let cases = [
        ("score:#a:b:n=2", "it: score #a:b n expected 2 but was 3"),
        ("storage:t:s:list[0].k=2", "it: storage t:s list[0].k expected 2 but was 1"),
        (
            "item:Steve:egg>=6",
            "it: item of Steve in inventory expected at least 1 to match but was 0 of 1 \
             (closest: count expected at least 6 but was 5)",
        ),
        (
            "{score: {target: 'a', objective: 'n'}}",
            "it: score a n checks nothing: give one of `equals`, `min` and `max` (unset)",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(failure(text)?.as_deref(), Some(message));
    }
    Ok(())
}

#[test]
fn a_malformed_shorthand_says_what_was_expected() {
    let cases = [
        ("score:a=1", "expected `score:TARGET:OBJECTIVE(=|>=|<=)N`"),
        ("score:a:b=x", "expected a 32-bit whole number"),
        ("scroe:a:b=1", "did you mean `score`?"),
        ("storage:s=1", "expected `storage:NAMESPACE:ID"),
        ("block:1,2=stone", "expected `block:X,Y,Z"),
        ("player:Steve:hp=1", "`hp` is not a field here"),
        ("output:", "expected `output:TEXT`"),
        ("entity:Pig=1", "Pig"),
    ];
    for (text, cause) in cases {
        let error = text.parse::<Assertion>().expect_err(text);
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn no_cut_of_a_shorthand_panics() {
    let whole = [
        "advancement:é:a:b=true:criterion=é:done=é",
        "storage:a:b:é[{é:'\\é'}].é=é",
        "output-segment:é|bold=é@é",
    ];
    for text in whole {
        let cuts = text.char_indices().map(|(index, _)| &text[..index]);
        assert!(cuts.filter(|cut| cut.parse::<Assertion>().is_err()).count() > 0);
    }
}

#[test]
fn trace_filters_narrow_by_each_key() -> Result<()> {
    let attempt = busy_world(Detail::FULL)?;
    let cases: [(&[&str], &[&str]); 9] = [
        (&["root=team", "contains=join"], &["team"]),
        (&["success=false"], &["frobnicate"]),
        (&["error-code=INPUT_FORMAT", "error=true"], &["frobnicate"]),
        (&["score=#a:b"], &["scoreboard"]),
        (&["storage=a=b"], &["data"]),
        (&["output-channel=chat", "outputs=1"], &["say", "tellraw"]),
        (&["output-payload=totalCount=5"], &["give"]),
        (&["output=Hello"], &["say"]),
        (&["/bossbars"], &["bossbar"]),
    ];
    for (conditions, roots) in cases {
        let filter = TraceFilter::parse(conditions)?;
        let found: Vec<_> =
            attempt.traces().filter(|trace| filter.accepts(trace)).map(|trace| &trace.root).collect();
        assert_eq!(found, roots, "{conditions:?}");
    }
    assert!(TraceFilter::parse(["success=maybe"]).is_err());
    Ok(())
}
