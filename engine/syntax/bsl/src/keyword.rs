//! The keywords of BSL. Every lexer here reads this table, and a test holds the grammar and the page to it.

use std::collections::HashMap;
use std::sync::LazyLock;

use gyrfalcon_text::fold;

macro_rules! keywords {
    ($($keyword:ident = $($spelling:literal)|+,)+) => {
        /// A reserved word, named as it is spelled in English.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Keyword {
            $(#[doc = concat!($("`", $spelling, "` "),+)] $keyword,)+
        }

        impl Keyword {
            /// Every keyword.
            pub const ALL: &[Keyword] = &[$(Keyword::$keyword),+];

            /// Its Russian spelling, then its English one. `Null` has only one.
            pub const fn spellings(self) -> &'static [&'static str] {
                match self {
                    $(Keyword::$keyword => &[$($spelling),+],)+
                }
            }
        }
    };
}

keywords! {
    Procedure = "Процедура" | "Procedure",
    Function = "Функция" | "Function",
    EndProcedure = "КонецПроцедуры" | "EndProcedure",
    EndFunction = "КонецФункции" | "EndFunction",
    Break = "Прервать" | "Break",
    Continue = "Продолжить" | "Continue",
    And = "И" | "And",
    Or = "Или" | "Or",
    Not = "Не" | "Not",
    True = "Истина" | "True",
    False = "Ложь" | "False",
    Undefined = "Неопределено" | "Undefined",
    Null = "Null",
    Val = "Знач" | "Val",
    Export = "Экспорт" | "Export",
    Async = "Асинх" | "Async",
    Await = "Ждать" | "Await",
    Execute = "Выполнить" | "Execute",
    Var = "Перем" | "Var",
    If = "Если" | "If",
    Then = "Тогда" | "Then",
    ElsIf = "ИначеЕсли" | "ElsIf",
    Else = "Иначе" | "Else",
    EndIf = "КонецЕсли" | "EndIf",
    For = "Для" | "For",
    Each = "Каждого" | "Each",
    In = "Из" | "In",
    To = "По" | "To",
    While = "Пока" | "While",
    Do = "Цикл" | "Do",
    EndDo = "КонецЦикла" | "EndDo",
    Try = "Попытка" | "Try",
    Except = "Исключение" | "Except",
    EndTry = "КонецПопытки" | "EndTry",
    Return = "Возврат" | "Return",
    Raise = "ВызватьИсключение" | "Raise",
    New = "Новый" | "New",
    Goto = "Перейти" | "Goto",
    AddHandler = "ДобавитьОбработчик" | "AddHandler",
    RemoveHandler = "УдалитьОбработчик" | "RemoveHandler",
}

impl Keyword {
    /// The keyword that a word spells, in either language and any letter case.
    pub fn of(word: &str) -> Option<Self> {
        static BY_FOLDED: LazyLock<HashMap<String, Keyword>> = LazyLock::new(|| {
            let entries = |&keyword: &Keyword| keyword.spellings().iter().map(move |word| (fold(word), keyword));
            Keyword::ALL.iter().flat_map(entries).collect()
        });
        BY_FOLDED.get(&fold(word)).copied()
    }

    /// Its spelling in the language of another word: `EndIf` beside `If`, and `КонецЕсли` beside `Если`.
    pub fn spelled_like(self, word: &str) -> &'static str {
        if word.is_ascii() { self.spelled_in_english() } else { self.spelled_in_russian() }
    }

    /// Its Russian spelling.
    pub const fn spelled_in_russian(self) -> &'static str {
        self.spellings()[0]
    }

    /// Its English spelling.
    pub const fn spelled_in_english(self) -> &'static str {
        self.spellings()[self.spellings().len() - 1]
    }
}
