use dps_source::MAX_PER_FILE;
use dps_source::json::{Lenient, all_flaws};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Debug, Deserialize, PartialEq)]
struct Point {
    x: i32,
    y: Option<bool>,
}

fn flawed_paths(json: Value) -> Vec<String> {
    let flaws = all_flaws(json, &[], &mut |json| Vec::<Point>::deserialize(Lenient(json)).map(drop));
    flaws.iter().map(|flaw| flaw.path.to_string()).collect()
}

#[test]
fn scalars_are_converted() {
    let point = Point::deserialize(Lenient(&json!({"x": " 3.0", "y": "TRUE"})));
    assert_eq!(point, Ok(Point { x: 3, y: Some(true) }));
}

#[test]
fn every_flaw_is_found_once_at_its_own_path() {
    let json = json!([7, {"x": "a", "y": 2}, {"x": 1}, {}, {"y": [], "x": 1}]);
    assert_eq!(flawed_paths(json), ["[0]", "[1].x", "[1].y", "[3]", "[4].y"]);
    assert_eq!(flawed_paths(json!({})), [""]);
    assert_eq!(flawed_paths(json!(vec![0; 1000])).len(), MAX_PER_FILE);
}
