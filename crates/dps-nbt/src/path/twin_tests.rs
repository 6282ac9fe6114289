//! Holds the single-match route equal to the general one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{NbtPath, Node};
use crate::{Compound, Dialect, Key, Tag};

fn key() -> impl Strategy<Value = Key> {
    prop::sample::select(&["a", "b", "a long key"][..]).prop_map(Key::from)
}

fn compound(values: impl Strategy<Value = Tag>) -> impl Strategy<Value = Compound> {
    prop::collection::vec((key(), values), 0..5).prop_map(Compound::from_iter)
}

fn tag() -> impl Strategy<Value = Tag> {
    let leaf = prop_oneof![
        (0..2).prop_map(Tag::Int),
        Just(Tag::Double(-1.5)),
        Just(Tag::from("text")),
        prop::collection::vec(0..2, 0..3).prop_map(Tag::from),
    ];
    leaf.prop_recursive(3, 24, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Tag::from),
            compound(inner).prop_map(Tag::from)
        ]
    })
}

fn single_path() -> impl Strategy<Value = NbtPath> {
    let node = prop_oneof![key().prop_map(Node::Key), (-3..3).prop_map(Node::Index)];
    let dialect = prop::sample::select(&[Dialect::Legacy, Dialect::Modern][..]);
    (key(), prop::collection::vec(node, 0..3), dialect)
        .prop_map(|(first, rest, dialect)| NbtPath::new([vec![Node::Key(first)], rest].concat(), dialect))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn storing_a_number_leaves_no_stale_measure(mut root in compound(tag()), path in single_path()) {
        // The generated lists mix types, as only modern ones can.
        let (path, mut by_set) = (NbtPath { dialect: Dialect::Modern, ..path }, root.clone());
        let _ = path.set(&mut by_set, Tag::Int(7));
        // The first write unshares the way to the number, so the second finds it measured.
        path.int_mut(&mut root);
        root.measure();
        let _ = path.set_number(&mut root, Tag::Int(7));
        prop_assert_eq!((root.measure(), &root), (by_set.measure(), &by_set));
    }

    #[test]
    fn both_routes_agree(root in compound(tag()), fast in single_path(), value in tag(), index in -3..3) {
        prop_assert!(fast.is_single());
        let general = NbtPath { is_single: false, ..fast.clone() };
        let outcomes = |path: &NbtPath| {
            let values = [value.clone()];
            let mut roots = [(); 5].map(|()| root.clone());
            let writes = [
                path.set(&mut roots[0], value.clone()),
                path.append(&mut roots[1], value.clone()),
                path.insert(&mut roots[2], index, &values),
                path.merge(&mut roots[3], &values),
                Ok(path.remove(&mut roots[4])),
            ];
            (path.get(&root), path.get_one(&root), path.count(&root), writes, roots)
        };
        prop_assert_eq!(outcomes(&fast), outcomes(&general));
    }
}
