//! `duplicate-insertion`

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::{Call, INSERT, fingerprint, has_call, mentions, statements};
use crate::report::{Report, quoted};
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "duplicate-insertion",
    severity: Severity::Warning,
    standard: None,
    peers: &["DuplicatedInsertionIntoCollection"],
    means: Text {
        en: "One key goes into a structure or a map twice in a row, with no use in between. The first value is \
             lost.",
        ru: "Один ключ дважды подряд вставляется в структуру или соответствие, а между вставками коллекция не \
             используется. Первое значение теряется.",
    },
    fix: Text {
        en: "Correct the key that was copied, or delete one of the insertions.",
        ru: "Исправьте скопированный ключ или удалите одну из вставок.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("duplicate_insertion"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Процедура Заполнить(Отбор, Список)
    Отбор.Вставить("Склад", 1);
    Отбор.Вставить("Товар", 2);
    Отбор.Insert("Склад", 3);
               //^^^^^^^ duplicate-insertion
    Найти(Отбор);
    Отбор.Вставить("Склад", 4);
    Отбор.Вставить("Склад", Отбор.Склад + 1);
    Список.Вставить(0, 1);
    Список.Вставить(0, 2);
КонецПроцедуры
"#;

fn check(body: &Body, report: &mut Report) {
    if body.calls.iter().filter(|call| call.is_method(INSERT)).nth(1).is_none() {
        return;
    }
    for block in body.blocks() {
        // The keys of each collection in a run of insertions. Any other statement may read them, and ends the run.
        let mut inserted = HashMap::<u64, HashSet<&str>>::default();
        let mut previous_end = 0;
        for statement in statements(block) {
            let insertion = insertion(statement);
            if insertion.is_none() || body.module.is_cut_between(previous_end, statement.span().start) {
                inserted.clear();
            }
            previous_end = statement.span().end;
            let Some((call, key)) = insertion else { continue };
            let keys = inserted.entry(fingerprint(call.receiver())).or_default();
            if call.receiver().next().is_some_and(|variable| mentions(call.arguments, variable.text())) {
                keys.clear();
            }
            if !keys.insert(key.text()) {
                let code = quoted(key.text());
                report.about(key, &code, format!("The key {code} was inserted just above, and that value is lost."));
            }
        }
    }
}

/// `X.Вставить("Ключ", …)`, with its key.
fn insertion(statement: Node<'_>) -> Option<(Call<'_>, Node<'_>)> {
    let call = Call::of(statement).filter(|call| call.is_method(INSERT) && !call.receiver().any(has_call))?;
    Some((call, call.argument(0).filter(|key| key.kind() == Kind::String)?))
}
