use dps_pack::{Index, Kind, Pack, best_profile, find_packs};
use dps_source::files::Files;

#[test]
#[ignore = "needs DPS_CORPUS: a folder of libraries, each a folder of packs"]
fn published_libraries_have_no_problems() {
    let corpus = std::env::var_os("DPS_CORPUS").expect("DPS_CORPUS is set");
    let libraries = std::fs::read_dir(corpus).unwrap().map(|entry| entry.unwrap().path());
    for library in libraries.filter(|path| path.is_dir()) {
        let packs: Vec<_> = find_packs(&Files::default(), &library)
            .unwrap()
            .iter()
            .map(|path| Pack::open(&Files::default(), path).unwrap())
            .collect();
        let index = Index::new(best_profile(&packs).unwrap(), &packs);
        assert_eq!(index.problems(), []);
        for registry in index.tagged_registries() {
            let vanilla = index.profile().registry(registry);
            let exists = |id: &_| vanilla.contains(id) || index.get(&Kind::Entry(registry), id).is_some();
            assert_eq!(index.resolve_tags(registry, exists).problems, []);
        }
    }
}
