//! Java's regular expressions, against what Java finds. `vectors/Patterns.java` wrote the table.

use dps_pack::{JavaPattern, PatternError};

#[test]
fn patterns_find_what_java_finds() {
    let mut rows = include_str!("../vectors/patterns.tsv").lines();
    let texts: Vec<String> = serde_json::from_str(rows.next().unwrap()).unwrap();
    let mut differences = Vec::new();
    for (source, findings) in rows.map(|row| row.split_once('\t').unwrap()) {
        match (JavaPattern::new(source), findings) {
            (Err(PatternError::Invalid(_)), "invalid") => {}
            (Err(error), _) => differences.push(format!("{source}: {error}")),
            (Ok(_), "invalid") => differences.push(format!("{source}: Java refuses it")),
            (Ok(pattern), _) => {
                let wrong = texts
                    .iter()
                    .zip(findings.chars())
                    .filter(|&(text, found)| found != '-' && pattern.is_found_in(text) != Ok(found == '1'));
                let wrong: Vec<_> = wrong.collect();
                differences.extend((!wrong.is_empty()).then(|| format!("{source}: Java gives {wrong:?}")));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_word_boundary_is_ascii() {
    assert_eq!(JavaPattern::new(r"\bp\b").unwrap().is_found_in("épée"), Ok(true));
}

#[test]
fn what_cannot_be_translated_says_so() {
    let deep = format!("{}a{}", "(".repeat(10_000), ")".repeat(10_000));
    for source in [r"\p{InGreek}", r"\X", r"\N{DIGIT ONE}", "(a{9999}){9999}", &deep, &"a".repeat(40_000)] {
        assert!(matches!(JavaPattern::new(source), Err(PatternError::Unsupported(_))), "{source}");
    }
}

#[test]
fn backtracking_is_bounded() {
    let pattern = JavaPattern::new(r"^(a|a|aa)+\1(?=b)").unwrap();
    assert_eq!(pattern.is_found_in(&"a".repeat(200)), Err(PatternError::TooSlow));
}
