//! Writes small files and reads them back.

use std::fs;
use std::ops::Bound;
use std::path::Path;

use crate::*;

table! {
    /// Trees.
    trees<'a> {
        /// Its id.
        id: u32 = Column::id();
        /// Its name.
        name: &'a str = Column::caseless_text().name_map();
        /// Its story.
        story: &'a Compressed = Column::compressed();
    }
}

table! {
    /// Fruit.
    fruit {
        /// Its id.
        id = Column::serial();
        /// Its tree.
        tree_id: Option<u32> = Column::reference(&trees::TABLE);
        /// Its tree's name.
        tree = Column::via(tree_id, trees::name);
        /// Its weight.
        weight: u64 = Column::integer().indexed();
    }
}

static TABLES: [&Table; 2] = [&trees::TABLE, &fruit::TABLE];
const TREES: u32 = 20_000;

fn weight(tree: u32) -> u64 {
    u64::from(tree).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (1 + tree / 300 % 63)
}

fn write(path: &Path, count: u32) {
    let mut pages = vec![0; 512];
    pages[..18].copy_from_slice(b"SQLite format 3\0\x02\0");
    pages[31] = 1;
    let mut writer = Writer::create(path, BuildId::random(), pages, &TABLES).unwrap();
    let mut batch = Batch::new(0);
    let story = Compressed::new("Росла");
    for id in 1..=count {
        batch.push(trees::Row { id, name: &format!("Яблоня{}", id / 2), story: &story });
        batch.push(fruit::Row { tree_id: Some(id).filter(|id| id % 10 != 0), weight: weight(id) });
    }
    writer.append(&[batch]).unwrap();
    writer.attach("note", b"ripe").unwrap();
    writer.commit().unwrap();
}

fn values(view: View, rows: Result<Rows>, column: ColumnId) -> Vec<Value> {
    rows.unwrap().map(|row| view.value(row.unwrap(), column).unwrap()).collect()
}

#[test]
fn what_is_written_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    write(&path, TREES);
    let snapshot = Snapshot::open(&path).unwrap();
    let (trees, fruit) = (snapshot.table(&trees::TABLE).unwrap(), snapshot.table(&fruit::TABLE).unwrap());
    let weights: Vec<Value> = (1..=TREES).map(|id| Value::Integer(weight(id) as i64)).collect();
    assert_eq!(values(fruit, Ok(fruit.scan()), fruit::weight), weights);
    for id in (2..TREES).step_by(2) {
        let found = trees.find(trees::name, format!("ЯБЛОНЯ{}", id / 2));
        assert_eq!(values(trees, found, trees::id), [id.into(), (id + 1).into()]);
    }
    assert_eq!(values(fruit, fruit.find(fruit::tree, "яблоня5"), fruit::id), [11u32.into()]);
    assert_eq!(values(trees, trees.find(trees::id, TREES), trees::story), ["Росла".into()]);
    assert_eq!(snapshot.attachments(0)[0].1.bytes(1..4).unwrap(), b"ipe");
}

#[test]
fn an_update_keeps_ids_and_leaves_open_snapshots_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    write(&path, 5);
    let old = Snapshot::open(&path).unwrap();
    let mut writer = Writer::extend(&old, &TABLES).unwrap();
    writer.remove(&trees::TABLE, &[old.table(&trees::TABLE).unwrap().row(3).unwrap().unwrap()]);
    let mut batch = Batch::new(0);
    batch.push(trees::Row { id: 3, name: "Груша", story: &Compressed::new("") });
    batch.push(fruit::Row { tree_id: Some(3), weight: 0 });
    writer.append(&[batch]).unwrap();
    assert!(Snapshot::open(&path).unwrap().generation() == 1);
    writer.commit().unwrap();

    let new = Snapshot::open(&path).unwrap();
    assert!(new.is_current() && !old.is_current());
    let in_order = |snapshot: &Snapshot| {
        let fruit = snapshot.table(&fruit::TABLE).unwrap();
        let test = Test::Range(Bound::Unbounded, Bound::Excluded("яблоня2".into()));
        values(fruit, fruit.select(fruit::tree, &test, Some(Direction::Ascending)), fruit::id)
    };
    assert_eq!(in_order(&old), [1u32, 2, 3].map(Value::from));
    assert_eq!(in_order(&new), [3u32, 6, 1, 2].map(Value::from));
}

#[test]
fn damage_is_an_error_and_never_a_wrong_row() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    write(&path, 300);
    let read = || -> Result<Vec<Value>> {
        let snapshot = Snapshot::open(&path)?;
        let fruit = snapshot.table(&fruit::TABLE)?;
        fruit
            .select(fruit::weight, &Test::Any, Some(Direction::Descending))?
            .map(|row| fruit.value(row?, fruit::tree))
            .collect()
    };
    let (whole, right) = (fs::read(&path).unwrap(), read().unwrap());
    let mut errors = 0;
    for at in (0..whole.len()).step_by(37) {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        fs::write(&path, flipped).unwrap();
        read().map_or_else(|_| errors += 1, |rows| assert_eq!(rows, right, "byte {at}"));
        fs::write(&path, &whole[..at]).unwrap();
        assert!(read().is_err(), "cut at {at}");
    }
    assert!(errors > 100);
}

#[test]
fn any_text_reads_back_from_a_dictionary() {
    let letters = [
        "",
        "a",
        "Ѐ",
        "я",
        "џ",
        "Ѡ",
        "é",
        "—",
        "🌳",
        "\0",
        "яяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяяя",
    ];
    let word = |n: usize| [n / 121, n / 11 % 11, n % 11].map(|at| letters[at]).concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    write(&path, 0);
    let mut writer = Writer::extend(&Snapshot::open(&path).unwrap(), &TABLES).unwrap();
    let mut batch = Batch::new(0);
    (0..1331).for_each(|n| batch.push(trees::Row { id: n as u32, name: &word(n), story: &Compressed::default() }));
    writer.append(&[batch]).unwrap();
    let snapshot = writer.preview().unwrap();
    let trees = snapshot.table(&trees::TABLE).unwrap();
    assert_eq!(values(trees, Ok(trees.scan()), trees::name), (0..1331).map(|n| word(n).into()).collect::<Vec<Value>>());
    let mut unseen: std::collections::BTreeSet<_> = (0..1331).map(word).collect();
    trees.for_each_distinct(trees::name, |text| assert!(unseen.remove(text))).unwrap();
    assert!(unseen.is_empty());
}
