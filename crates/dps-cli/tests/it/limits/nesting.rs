//! Nesting up to each limit and far past it, and cycles.

use serde_json::{Value, json};

use super::harness::{Pack, Server, assert_warns};

/// Commands that nest about `depth` containers.
fn nested_commands(depth: usize) -> Vec<String> {
    const CHANCE: &str = "{condition:'random_chance',chance:1}";
    let forms = [
        ("data modify storage t:s a set value ", "{a:", "1", "}", 1),
        ("data modify storage t:s b set value ", "[", "", "]", 1),
        ("execute if data storage t:s ", "{a:", "1", "}", 1),
        ("tellraw @a ", "[", "'a'", "]", 1),
        ("tellraw @a ", "{text:'',extra:[", "'a'", "]}", 2),
        ("tellraw @a ", "{translate:'%s',with:[", "'a'", "]}", 2),
        ("tellraw @a ", "{text:'',hover_event:{action:'show_text',value:", "'a'", "}}", 2),
        ("execute if predicate ", "{condition:'inverted',term:", CHANCE, "}", 1),
        ("summon pig 0 0 0 ", "{id:'pig',Passengers:[", "{id:'pig'}", "]}", 2),
        ("loot give @a loot ", "{pools:[{rolls:1,entries:[{type:'loot_table',value:", "{}", "}]}]}", 5),
        ("item modify entity @a weapon ", "[", "", "]", 1),
        ("", "execute as @a run ", "say a", "", 1),
        ("", "return run ", "say a", "", 1),
    ];
    let nest = |(start, open, middle, close, levels): (&str, &str, &str, &str, usize)| {
        format!("{start}{}{middle}{}", open.repeat(depth / levels), close.repeat(depth / levels))
    };
    forms.map(nest).into()
}

#[test]
fn no_depth_overflows_the_stack_of_any_thread() {
    for depth in [120, 250, 505, 10_000] {
        let commands = nested_commands(depth);
        // Enough files for them to be parsed on the pool's threads.
        let files = commands.iter().cycle().take(2 * commands.len()).enumerate();
        let pack =
            files.fold(Pack::new(), |pack, (index, command)| pack.function(&index.to_string(), command));
        let mut server = pack.serve_freely(&[]);
        let requests = commands.iter().flat_map(|command| {
            [("runCommand", json!({"command": command})), ("completions", json!({"buffer": command}))]
        });
        for (method, params) in requests.chain([("tick", Value::Null), ("snapshot", Value::Null)]) {
            assert!(!server.call_for_line(method, params).contains("internal error"));
        }
    }
}

#[test]
fn nesting_past_a_limit_names_it() {
    let arrays = format!("{}{}", "[".repeat(50_000), "]".repeat(50_000));
    let pack = Pack::new().file("data/t/predicate/deep.json", &arrays);
    let mut server = pack.serve();
    assert_warns(&server.result("reload", Value::Null), "nested more than 128 deep");
    server.refuses_command(&format!("data modify storage t:s a set value {arrays}"), "512 deep");
    server.refuses_command(&format!("data modify storage t:s {}a set value 1", "a.".repeat(600)), "512 deep");
    server.refuses("applyWorldFixture", json!({"path": pack.write("deep.json", &arrays)}), "128");
    server.refuses("runManifest", json!({"path": pack.write("deep.dps.json", &arrays)}), "128");

    let text = format!("tellraw @a {}'a'{}", "[".repeat(300), "]".repeat(300));
    let error = server.refuses_command(&text, "256");
    assert!(error["message"].as_str().unwrap().len() < 300, "the path is cut short");

    server.send_bytes(format!("{{\"id\":1,\"method\":\"tick\",\"params\":{arrays}}}\n").as_bytes());
    assert_eq!(server.receive()["error"]["code"], "INPUT_FORMAT");
}

#[test]
fn a_long_chain_of_tags_resolves() {
    const LENGTH: usize = 3000;
    let pack = Pack::new().function("end", "say end");
    for link in 0..=LENGTH {
        let next = if link == LENGTH { "t:end".to_owned() } else { format!("#t:{}", link + 1) };
        pack.write(&format!("data/t/tags/function/{link}.json"), json!({"values": [next]}).to_string());
    }
    assert_eq!(pack.serve().run("function #t:0")["outputs"][0]["text"], "<Server> end");
}

#[test]
fn cycles_in_a_pack_end() {
    let pack = Pack::new()
        .file("data/t/tags/function/a.json", r##"{"values": ["#t:b"]}"##)
        .file("data/t/tags/function/b.json", r##"{"values": ["#t:a"]}"##)
        .file("data/t/predicate/a.json", r#"{"condition": "reference", "name": "t:a"}"#)
        .file("data/t/item_modifier/a.json", r#"{"function": "reference", "name": "t:a"}"#)
        .file(
            "data/t/advancement/a.json",
            r#"{"parent": "t:a", "criteria": {"a": {"trigger": "impossible"}}}"#,
        )
        .file(
            "data/t/loot_table/a.json",
            r#"{"pools": [{"rolls": 2, "entries": [{"type": "loot_table", "value": "t:a"}]}]}"#,
        )
        .function(
            "all",
            "function #t:a\nexecute if predicate t:a\nloot give @a loot t:a\ngive @a stone\n\
             item modify entity @a weapon t:a\nadvancement grant @a everything\n\
             data modify storage t:s text set value {nbt:'text',storage:'t:s',interpret:true}\n\
             tellraw @a {nbt:'text',storage:'t:s',interpret:true}\nreturn 7",
        );
    let mut server = pack.serve_freely(&[]);
    assert_warns(&server.result("reload", Value::Null), "#t:a");
    assert_eq!(server.run("function t:all")["returnValue"], 7);
}

#[test]
fn cycles_of_files_are_refused() {
    let (pack, mut server) = (Pack::new(), Server::start(&[]).open(Value::Null));
    let fixture = pack.write("a.json", r#"{"extends": "a.json"}"#);
    server.refuses("applyWorldFixture", json!({"path": fixture}), "extends itself");
    let manifest = pack.write("a.dps.json", r#"{"include": "a.dps.json"}"#);
    server.refuses("runManifest", json!({"path": manifest}), "includes itself");
}
