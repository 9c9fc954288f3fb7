//! Whatever the shortcut accepts, the grammar accepts too, with the same tree.

use std::path::Path;

use crate::entry::Span;
use crate::keyword::Keyword;
use crate::parse::append_by_grammar;
use crate::tree::Syntax;

const SAMPLE: &str = "&НаКлиенте Перем А Экспорт , Б ; \n#Область О\n // раз\n\t// два\n\n &После ( \"Х\" ) Асинх Функция Ф ( Знач П = - 1.5 , \
    Д = '2031.01.01' ) Export Var В ; Если Не А . Б [ 0 ] <> - 2. Или Ждать Г ( , 1 , ) Тогда Возврат ; ElsIf А = Null Then \
    Прервать Иначе ВызватьИсключение ( А ) + 1 КонецЕсли ; Для Каждого Э Из Новый Массив ( 1 ) Цикл Continue EndDo ; For Н = 1 По ? ( А , 1 , \
    2 ) Do Выполнить( \"а\"\"б\n // \"\n |в\" \"г\" ) ; КонецЦикла ; Пока ( А >= 1 ) Цикл Ждать А .Б ( ) КонецЦикла ; Попытка \
    Raise ( \"а\" , , 1 ) Исключение А [ 1 ] .Если = New ( Б ) .В % 2 ; КонецПопытки КонецФункции Ёж_1 ( )";

/// Whether the shortcut took the text.
fn agrees(text: &str) -> bool {
    let mut fast = Syntax::default();
    let mut slow = Syntax::default();
    let span = Span { start: 0, end: text.len() as u32 };
    let is_taken = super::append(text, span, &mut fast);
    assert!(!is_taken || append_by_grammar(text, span, &mut slow) && fast == slow, "{:.2000}", text);
    is_taken
}

#[test]
fn on_changed_code() {
    assert!(agrees(SAMPLE));
    let keywords = Keyword::ALL.iter().flat_map(|keyword| keyword.spellings()).copied();
    let words: Vec<&str> = SAMPLE.split(' ').collect();
    let spare: Vec<&str> =
        keywords.chain(words.iter().copied()).chain(["", "\u{a0}", "字", "~М:", "\n", "//"]).collect();
    let mut state = 1u64;
    let mut taken = 0;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for _ in 0..15_000 {
        let mut changed: Vec<String> = words.iter().map(|word| format!("{word} ")).collect();
        for _ in 0..=below(2) {
            let at = below(words.len());
            let other = spare[below(spare.len())];
            changed[at] = [format!("{other} "), format!("{other} {} ", words[at]), words[at].to_owned(), String::new()]
                [below(4)]
            .clone();
        }
        let text = changed.concat();
        taken += usize::from(agrees(&text));
    }
    assert!(taken > 1000, "{taken}");
}

#[derive(Debug, Default)]
struct Modules {
    taken: usize,
    declined: usize,
}

fn visit(path: &Path, modules: &mut Modules) {
    if path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| visit(&entry.unwrap().path(), modules));
    } else if path.extension().is_some_and(|extension| extension == "bsl")
        && let Ok(text) = gyrfalcon_text::decode(&std::fs::read(path).unwrap())
    {
        if agrees(&text) {
            modules.taken += 1;
        } else {
            modules.declined += 1;
        }
    }
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn on_real_dumps() {
    let corpora = std::env::var_os("GYRFALCON_CORPORA").expect("GYRFALCON_CORPORA names the folder of real dumps");
    let mut modules = Modules::default();
    for name in ["ssl31", "ssl31en", "tasks", "dtdemo", "yaxunit"] {
        let taken_before = modules.taken;
        visit(&Path::new(&corpora).join(name), &mut modules);
        assert!(modules.taken > taken_before, "the dump {name} is missing, or none of its modules was taken");
    }
    assert!(modules.taken >= modules.declined * 20, "{modules:?}");
}
