//! Whatever the shortcut accepts, the grammar accepts too, with the same tree.

use std::path::Path;

use crate::parse::append_by_grammar;
use crate::tree::{Span, Syntax};

const SAMPLE: &str = "&НаКлиенте Перем А Экспорт , Б ; \n#Область О\n // раз\n\t// два\n\n &После ( \"Х\" ) Асинх Функция Ф ( Знач П = - 1.5 , \
    Д = '2031.01.01' ) Export Var В ; Если Не А . Б [ 0 ] <> - 2. Или Ждать Г ( , 1 , ) Тогда Возврат ; ElsIf А = Null Then \
    Прервать Иначе ВызватьИсключение ( А ) + 1 КонецЕсли ; Для Каждого Э Из Новый Массив ( 1 ) Цикл Continue EndDo ; For Н = 1 По ? ( А , 1 , \
    2 ) Do Выполнить( \"а\"\"б\n // \"\n |в\" \"г\" ) ; КонецЦикла ; Пока ( А >= 1 ) Цикл Ждать А .Б ( ) КонецЦикла ; Попытка \
    Raise ( \"а\" , , 1 ) Исключение А [ 1 ] .Если = New ( Б ) .В % 2 ; КонецПопытки КонецФункции Ёж_1 ( )";

/// Whether the shortcut took the text.
fn agrees(text: &str) -> bool {
    let (mut fast, mut slow, span) = (Syntax::default(), Syntax::default(), Span { start: 0, end: text.len() as u32 });
    let is_taken = super::append(text, span, &mut fast);
    assert!(!is_taken || append_by_grammar(text, span, &mut slow) && fast == slow, "{:.2000}", text);
    is_taken
}

#[test]
fn on_changed_code() {
    assert!(agrees(SAMPLE));
    let grammar =
        include_str!("../../../../../vendor/bsl/grammar.js").lines().filter(|line| line.contains(": keyword("));
    let keywords = grammar.flat_map(|line| line.split('\'').skip(1).step_by(2));
    let words: Vec<&str> = SAMPLE.split(' ').collect();
    let spare: Vec<&str> =
        keywords.chain(words.iter().copied()).chain(["", "\u{a0}", "字", "~М:", "\n", "//"]).collect();
    let (mut state, mut taken) = (1u64, 0);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for _ in 0..15_000 {
        let mut changed: Vec<String> = words.iter().map(|word| format!("{word} ")).collect();
        for _ in 0..=below(2) {
            let (at, other) = (below(words.len()), spare[below(spare.len())]);
            changed[at] = [format!("{other} "), format!("{other} {} ", words[at]), words[at].to_owned(), String::new()]
                [below(4)]
            .clone();
        }
        let text = changed.concat();
        taken += usize::from(agrees(&text));
    }
    assert!(taken > 1000, "{taken}");
}

fn visit(path: &Path, counts: &mut [usize; 2]) {
    if path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| visit(&entry.unwrap().path(), counts));
    } else if path.extension().is_some_and(|extension| extension == "bsl")
        && let Ok(text) = gyrfalcon_text::decode(&std::fs::read(path).unwrap())
    {
        counts[usize::from(agrees(&text))] += 1;
    }
}

#[test]
fn on_real_dumps() {
    let Some(corpora) = std::env::var_os("GYRFALCON_CORPORA") else {
        return eprintln!("skipped: GYRFALCON_CORPORA is not set");
    };
    let mut counts = [0; 2];
    ["ssl31", "ssl31en", "tasks", "dtdemo", "yaxunit"]
        .iter()
        .for_each(|name| visit(&Path::new(&corpora).join(name), &mut counts));
    assert!(counts[1] >= counts[0] * 20, "declined and taken: {counts:?}");
    eprintln!("declined and taken: {counts:?}");
}
