//! Whatever the shortcut accepts, the grammar accepts too, with the same tree.

use std::path::Path;

use gyrfalcon_bsl::{Kind, string_value};

use super::keyword::{Keyword, SPELLINGS};
use crate::detect::starts_statement;
use crate::syntax::grammar;
use crate::tokens::statements;

const SAMPLES: [&str; 3] = [
    "ВЫБРАТЬ РАЗРЕШЕННЫЕ РАЗЛИЧНЫЕ ПЕРВЫЕ 10 * , Т.* , Т. Код КАК Конец , - 1.5 Два , ВЫРАЗИТЬ ( Т.А КАК Справочник.Б ) .В , \
    ВЫРАЗИТЬ ( #_ КАК ЧИСЛО ( 1 , 2 ) ) , Т.Товары .( А , Б КАК В ) // раз\n ПОМЕСТИТЬ ВТ ИЗ &Таблица КАК Т , ( Б ЛЕВОЕ ВНЕШНЕЕ \
    СОЕДИНЕНИЕ Г ПО ИСТИНА ) ГДЕ НЕ Ссылка ССЫЛКА Документ.Д И Т.Е ЕСТЬ НЕ NULL ИЛИ Ж НЕ В ИЕРАРХИИ ( &З , \"а\"\"//\" ) \
    ДЛЯ ИЗМЕНЕНИЯ А , Б.В ИНДЕКСИРОВАТЬ ПО НАБОРАМ ( А , Б УБЫВ ) УНИКАЛЬНО",
    "select count ( distinct A ) , count ( * ) / 2 , case A when 1 then B when 2 then C else D end { select A .* , ( B ) .* as C } \
    from R.X.Balance ( , { &P } , A between 1 and 2 { ( B ) as C } ) R inner join ( select 1 union all select 2 ) as S \
    left join U on A <> B { where A } on A >= B { left join V on true } where A in ( select B from C ) group by grouping sets \
    ( A , B ) , C having A like \"%\" escape \"~\" order by * , A hierarchy desc totals sum ( A ) by B periods ( day , , ) as C autoorder",
    "УНИЧТОЖИТЬ ВТ_Ёж1",
];

/// Whether the shortcut took the statement.
fn agrees(statement: &str) -> bool {
    let Some(fast) = super::parse(statement) else { return false };
    let slow = grammar::parse(statement.as_bytes());
    // Nothing reads the first node, which is the whole text.
    assert_eq!(Ok(&fast[1..]), slow.as_ref().map(|entries| &entries[1..]), "{statement:.3000}");
    true
}

#[test]
fn knows_the_grammars_keywords() {
    for (spelling, keyword) in SPELLINGS {
        assert_eq!(Keyword::of(spelling), Some(keyword));
    }
}

#[test]
fn on_changed_statements() {
    let mut random = fastrand::Rng::with_seed(1);
    let odd = ["", ".", "&", "\"", "\u{a0}", "字", "[А]", "%1", ";", "\n", "//", "\r", "Characteristics"];
    let words = SAMPLES.iter().flat_map(|sample| sample.split(' '));
    let spare: Vec<&str> = SPELLINGS.iter().map(|(spelling, _)| *spelling).chain(words).chain(odd).collect();
    let mut taken = 0;
    for sample in SAMPLES {
        assert!(agrees(sample), "{sample}");
        let words: Vec<&str> = sample.split(' ').collect();
        for _ in 0..10_000 {
            let mut changed: Vec<String> = words.iter().map(|word| format!("{word} ")).collect();
            for _ in 0..random.usize(1..=2) {
                let at = random.usize(..words.len());
                let other = spare[random.usize(..spare.len())];
                changed[at] = match random.u8(..4) {
                    0 => format!("{other} "),
                    1 => format!("{other} {} ", words[at]),
                    2 => words[at].to_owned(),
                    _ => String::new(),
                };
            }
            taken += usize::from(agrees(changed.concat().trim()));
        }
    }
    assert!(taken > 3000, "{taken}");
}

#[test]
fn leaves_deep_nesting_to_the_grammar() {
    assert!(!agrees(&format!("ВЫБРАТЬ {}1", "(".repeat(100_000))));
    assert!(!agrees(&format!("ВЫБРАТЬ 1 ИЗ А {}", "СОЕДИНЕНИЕ Б ".repeat(100_000))));
}

#[derive(Debug, Default)]
struct Statements {
    taken: usize,
    /// Those that only the grammar parses.
    declined: usize,
}

impl Statements {
    fn visit(&mut self, path: &Path) {
        if path.is_dir() {
            path.read_dir().unwrap().for_each(|entry| self.visit(&entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "bsl")
            && let Ok(module) = gyrfalcon_text::decode(&std::fs::read(path).unwrap())
        {
            let syntax = gyrfalcon_bsl::parse(&module);
            let literals = syntax.root(&module).descendants().filter(|node| node.kind() == Kind::String);
            literals.for_each(|literal| self.read(&string_value(literal.text())));
        }
    }

    fn read(&mut self, text: &str) {
        for statement in statements(text).map(|span| text[span].trim()).filter(|it| starts_statement(it)) {
            if agrees(statement) {
                self.taken += 1;
            } else if grammar::parse(statement.as_bytes()).is_ok() {
                self.declined += 1;
            }
        }
    }
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn on_real_dumps() {
    let corpora = std::env::var_os("GYRFALCON_CORPORA").expect("GYRFALCON_CORPORA names the folder of real dumps");
    let mut statements = Statements::default();
    for name in ["ssl31", "ssl31en", "tasks", "dtdemo"] {
        let taken_before = statements.taken;
        statements.visit(&Path::new(&corpora).join(name));
        assert!(statements.taken > taken_before, "the dump {name} is missing, or none of its queries was taken");
    }
    assert!(statements.taken >= statements.declined * 20, "{statements:?}");
}
