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
    let trees = snapshot.table(&trees::TABLE).unwrap();
    let fruit = snapshot.table(&fruit::TABLE).unwrap();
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
    let whole = fs::read(&path).unwrap();
    let right = read().unwrap();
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

/// Two segments, each with trees of these names.
fn with_names(path: &Path, names: &[String], story: &str) -> Snapshot {
    write(path, 0);
    for first in [0, names.len() as u32] {
        let mut writer = Writer::extend(&Snapshot::open(path).unwrap(), &TABLES).unwrap();
        let mut batch = Batch::new(0);
        let story = Compressed::new(story);
        names.iter().zip(first..).for_each(|(name, id)| batch.push(trees::Row { id, name, story: &story }));
        writer.append(&[batch]).unwrap();
        writer.commit().unwrap();
    }
    Snapshot::open(path).unwrap()
}

#[test]
fn every_way_into_a_dictionary_agrees_with_a_scan() {
    let plain = ["", "a", "A", "_", "Ё", "ё", "Я", "я", "ЯблоняЯблоня", "яблоняЯблонЯ."];
    for letters in [&plain[..], &["", "k", "\u{212a}", "Я", "я", "é", "É", "—", "ЯблоняЯблоня—", "Ѡ"]]
    {
        let words: Vec<_> = (0..1000).map(|n| [n / 100, n / 10 % 10, n % 10].map(|at| letters[at]).concat()).collect();
        let stored: Vec<_> = (0..700).map(|n| words[n * 387 % 1000].clone()).collect();
        let folder = tempfile::tempdir().unwrap();
        let snapshot = with_names(&folder.path().join("a.db"), &stored, "");
        let trees = snapshot.table(&trees::TABLE).unwrap();
        let names: Vec<Value> = stored.iter().chain(&stored).map(|name| name.as_str().into()).collect();
        for word in words.iter().map(|word| Value::from(word.as_str())) {
            let above = Test::Range(Bound::Excluded(word.clone()), Bound::Unbounded);
            for test in [Test::Equal(word), above] {
                let expected = names.iter().filter(|name| test.passes(name, true)).count();
                assert_eq!(trees.select(trees::name, &test, None).unwrap().count(), expected);
            }
        }
        let sorted = trees.select(trees::name, &Test::Any, Some(Direction::Ascending)).unwrap().map(Result::unwrap);
        let sorted: Vec<_> = sorted.collect();
        for stride in [1, 3, 17, 1399] {
            let mut reader = trees.reader(trees::name).unwrap();
            for row in (0..1400).map(|n| sorted[n * stride % 1400]) {
                assert_eq!(reader.get(row).unwrap().as_text(), Some(stored[row.index as usize].as_str()));
            }
        }
    }
}

#[test]
fn any_number_is_found_among_uneven_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    write(&path, TREES);
    let snapshot = Snapshot::open(&path).unwrap();
    let fruit = snapshot.table(&fruit::TABLE).unwrap();
    let mut weights: Vec<u64> = (1..=TREES).map(weight).collect();
    weights.sort_unstable();
    for number in weights.iter().flat_map(|&weight| [weight.saturating_sub(1), weight, weight + 1]) {
        let expected = weights.partition_point(|&each| each <= number) - weights.partition_point(|&each| each < number);
        assert_eq!(fruit.holding(fruit::weight, number).count(), expected, "{number}");
    }
}

#[test]
fn an_excerpt_may_cross_frames() {
    let story: String = (0..40_000).map(|year| format!("Год {year}🌳")).collect();
    let folder = tempfile::tempdir().unwrap();
    let snapshot = with_names(&folder.path().join("a.db"), &["Дуб".to_owned()], &story);
    let trees = snapshot.table(&trees::TABLE).unwrap();
    let row = trees.row(1).unwrap().unwrap();
    assert!(value::frames(trees.bytes(row, trees::story).unwrap().unwrap()).count() > 3);
    assert!(trees.text(row, trees::story).unwrap().unwrap() == story);
    for (start, len) in (0..story.len()).step_by(9973).flat_map(|start| [0, 10_000, 300_000].map(|len| (start, len))) {
        let [start, end] = [start, start + len].map(|at| story.floor_char_boundary(at));
        let excerpt = trees.excerpt(row, trees::story, start as u32..end as u32).unwrap().unwrap();
        assert!(excerpt == story[start..end], "{start}..{end}");
    }
}
