use dps_nbt::Dialect::{Legacy, Modern};
use dps_nbt::PathError::*;
use dps_nbt::{Compound, Dialect, MAX_DEPTH, NbtPath, PathError, Tag};

use crate::{nested_lists, root, tag};

#[track_caller]
fn path(text: &str) -> NbtPath {
    NbtPath::parse(text, Modern).expect("a valid path")
}

/// A root, a command such as `a.b set 1`, its result, and the root afterwards.
type Case<'a> = (&'a str, &'a str, Result<usize, PathError>, &'a str);

#[track_caller]
fn check(dialect: Dialect, cases: &[Case<'_>]) {
    for &(before, command, expected, after) in cases {
        let words: Vec<_> = command.split(' ').collect();
        let path = NbtPath::parse(words[0], dialect).expect("a valid path");
        let values: Vec<_> = words[2..].iter().map(|text| tag(text)).collect();
        let mut data = root(before);
        let result = match words[1] {
            "set" => path.set(&mut data, values[0].clone()),
            "append" => path.append(&mut data, values[0].clone()),
            "merge" => path.merge(&mut data, &values),
            "remove" => Ok(path.remove(&mut data)),
            index => path.insert(&mut data, index.parse().expect("an index to insert at"), &values),
        };
        assert_eq!((result, data), (expected, root(after)), "for `{command}` on {before}");
    }
}

#[test]
fn paths_print_as_they_are_written() {
    for text in ["a.b[0][-1][]", "{a:1}.b{c:2b}.d[{e:3}].f", r#""a.b c".ns:key.x*2"#, "[0]"] {
        assert_eq!(path(text).to_string(), text);
    }
    assert_eq!(path("'a'.[0]."), path("a[0]"));
    for text in ["", "a..b", "a[", "a[x]", "a[0]b", "a[0]{b:1}", "a.{b:1}", "a b", "a]"] {
        assert!(NbtPath::parse(text, Modern).is_err(), "{text}");
    }
}

#[test]
fn every_kind_of_node_reads() {
    let data = root("{m:1,l:[{k:1,v:5},{k:2,v:6},{k:1,v:7}],c:{on:1b,v:8},i:[I;3,4]}");
    let cases = [
        ("l[-1].v", "[7]"),
        ("l[].v", "[5,6,7]"),
        ("l[{k:1}].v", "[5,7]"),
        ("c{on:1b}.v", "[8]"),
        ("{m:1}.m", "[1]"),
        ("i[-2]", "[3]"),
        ("i[]", "[3,4]"),
    ];
    for (text, found) in cases {
        assert_eq!(path(text).get(&data).map(Tag::from), Ok(tag(found)), "{text}");
        assert_eq!(Some(path(text).count(&data)), tag(found).element_count());
    }
    for text in ["l[3]", "l[-4]", "l[-2147483648]", "c{on:0b}", "{m:2}", "m.x", "i[0][0]", "c[]"] {
        assert_eq!((path(text).get(&data), path(text).count(&data)), (Err(NothingFound), 0), "{text}");
    }
    assert_eq!(path("l[]").get_one(&data), Err(SeveralFound));
}

#[test]
fn an_index_can_be_replaced() {
    let mut path = path("l[0]");
    let Some(dps_nbt::PathPart::Index(index)) = path.part_mut(1) else { panic!("`[0]` is an index") };
    *index = -1;
    assert_eq!(path.get(&root("{l:[1,2]}")), Ok(vec![Tag::Int(2)]));
    assert_eq!(path.first_key().map(|key| key.as_str()), Some("l"));
}

#[test]
fn setting_creates_parents_and_counts_changes() {
    check(
        Modern,
        &[
            ("{}", "a.b.c set 1", Ok(1), "{a:{b:{c:1}}}"),
            ("{a:1}", "a set 1", Ok(0), "{a:1}"),
            ("{a:1}", "a.b set 1", Ok(0), "{a:1}"),
            ("{a:1}", "a.b.c set 1", Err(NothingFound), "{a:1}"),
            ("{}", "a[0] set 1", Ok(0), "{a:[]}"),
            ("{}", "a[0].b set 1", Err(NothingFound), "{a:[]}"),
            ("{}", "a[].b set 1", Ok(1), "{a:[{b:1}]}"),
            ("{a:[1,2,1]}", "a[] set 1", Ok(1), "{a:[1,1,1]}"),
            ("{a:[{k:1}]}", "a[{k:2}].v set 3", Ok(1), "{a:[{k:1},{k:2,v:3}]}"),
            ("{a:[{k:1}]}", "a[{k:2}] set {}", Ok(0), "{a:[{k:1}]}"),
            ("{}", "a[{k:2}] set {v:1}", Ok(1), "{a:[{v:1}]}"),
            ("{}", "a{k:1}.v set 2", Ok(1), "{a:{k:1,v:2}}"),
            ("{a:{k:1}}", "a{k:1} set 2", Ok(1), "{a:2}"),
            ("{a:1}", "{a:2}.b set 1", Err(NothingFound), "{a:1}"),
            ("{a:1}", "{} set {}", Ok(0), "{a:1}"),
        ],
    );
}

#[test]
fn inserting_merging_and_removing() {
    check(
        Modern,
        &[
            ("{}", "a.l append 1", Ok(1), "{a:{l:[1]}}"),
            ("{l:[9]}", "l 0 1 2", Ok(1), "{l:[1,2,9]}"),
            ("{l:[8,9]}", "l -2 1 2", Ok(1), "{l:[8,1,2,9]}"),
            ("{l:[9]}", "l 2 1", Err(InvalidIndex(2)), "{l:[9]}"),
            ("{l:[9]}", "l -3 1", Err(InvalidIndex(-3)), "{l:[9]}"),
            ("{l:[[],[1]]}", "l[] append 2", Ok(2), "{l:[[2],[1,2]]}"),
            ("{l:1}", "l append 2", Err(ExpectedList), "{l:1}"),
            ("{l:[{a:1},{a:2}]}", "l[] merge {a:0} {a:2}", Ok(1), "{l:[{a:2},{a:2}]}"),
            ("{a:1}", "{} merge {b:2}", Ok(1), "{a:1,b:2}"),
            ("{a:1}", "a merge {b:2}", Err(ExpectedCompound), "{a:1}"),
            ("{}", "a merge 1", Err(ExpectedCompound), "{}"),
            ("{l:[{k:1},{k:2},{k:1}]}", "l[{k:1}] remove", Ok(2), "{l:[{k:2}]}"),
            ("{l:[I;1,2]}", "l[] remove", Ok(2), "{l:[I;]}"),
            ("{l:[1,2,3]}", "l[-2] remove", Ok(1), "{l:[1,3]}"),
            ("{a:{k:1}}", "a{k:2} remove", Ok(0), "{a:{k:1}}"),
            ("{}", "a.b remove", Ok(0), "{}"),
        ],
    );
}

#[test]
fn arrays_convert_numbers_and_refuse_the_rest() {
    check(
        Modern,
        &[
            ("{a:[I;1]}", "a append -1.5d", Ok(1), "{a:[I;1,-2]}"),
            ("{a:[B;1]}", "a[0] set 200", Ok(1), "{a:[B;-56]}"),
            ("{a:[I;1]}", "a[0] set 1", Ok(0), "{a:[I;1]}"),
            ("{a:[I;1]}", "a[0] set 1b", Ok(1), "{a:[I;1]}"),
            ("{a:[L;1,2]}", "a[] set 3", Ok(2), "{a:[L;3,3]}"),
            ("{a:[I;1]}", "a append 'x'", Ok(0), "{a:[I;1]}"),
        ],
    );
}

#[test]
fn legacy_lists_hold_one_type() {
    check(
        Legacy,
        &[
            ("{l:[1]}", "l append 2b", Ok(0), "{l:[1]}"),
            ("{l:[1]}", "l[0] set 2b", Ok(0), "{l:[1]}"),
            ("{l:[]}", "l 0 1 2b 3", Ok(1), "{l:[1,3]}"),
            ("{l:[1,2]}", "l[] set 2b", Ok(2), "{l:[2b,2b]}"),
            ("{l:[1]}", "l[{k:1}].v set 1", Err(NothingFound), "{l:[1]}"),
        ],
    );
    check(Modern, &[("{l:[1]}", "l append 2b", Ok(1), "{l:[1,2b]}")]);
}

#[test]
fn a_write_counts_its_path_towards_the_depth_limit() {
    let deepest = tag(&nested_lists(MAX_DEPTH - 1));
    assert_eq!(path("a").set(&mut Compound::new(), deepest.clone()), Ok(1));
    assert_eq!(path("a.b").set(&mut Compound::new(), deepest), Err(TooDeep));
    assert_eq!(path(&"a.".repeat(100_000)).merge(&mut Compound::new(), &[]), Err(TooDeep));
}

#[test]
fn a_value_that_doubles_is_refused_while_still_small_in_memory() {
    for target in ["a", "a[]"] {
        let mut data = root("{a:[[],[]]}");
        let mut double = || {
            let value = data.get("a").cloned().expect("the list stays");
            path(target).append(&mut data, value).err()
        };
        assert_eq!((0..40).find_map(|_| double()), Some(TooLarge));
    }
}
