//! The functions of the query language: which exist, and what they give.

use gyrfalcon_grammar_query::is_keyword;

use crate::analysis::FaultKind;
use crate::fields::Scope;
use crate::names::Resolver;
use crate::registers::UNITS;
use crate::syntax::{Kind, Node};
use crate::tokens::{TYPE, VALUE, Word, has_hole, is};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gives {
    /// A value of a type, which comes from no field.
    New(&'static str),
    /// One of its arguments.
    Argument,
    /// An aggregate of its argument's type.
    Total,
    Count,
    /// A value of a type. At the position stands one of the first so many [`UNITS`].
    WithUnit(&'static str, usize, usize),
}

const NUMBER: Gives = Gives::New("Number");
const STRING: Gives = Gives::New("String");

#[rustfmt::skip]
const FUNCTIONS: &[(Word, Gives)] = &[
    (["ЕстьNULL", "IsNull"], Gives::Argument), (["Выразить", "Cast"], Gives::Argument),
    (["Сумма", "Sum"], Gives::Total), (["Максимум", "Max"], Gives::Total), (["Минимум", "Min"], Gives::Total),
    (["Среднее", "Avg"], Gives::Total), (["Количество", "Count"], Gives::Count),
    (["ДатаВремя", "DateTime"], Gives::New("Date")),
    (["НачалоПериода", "BeginOfPeriod"], Gives::WithUnit("Date", 1, 10)),
    (["КонецПериода", "EndOfPeriod"], Gives::WithUnit("Date", 1, 10)),
    (["ДобавитьКДате", "DateAdd"], Gives::WithUnit("Date", 1, 10)),
    (["РазностьДат", "DateDiff"], Gives::WithUnit("Number", 2, 8)),
    (["ТипЗначения", "ValueType"], Gives::New("Type")), (TYPE, Gives::New("Type")), (VALUE, Gives::Argument),
    (["Представление", "Presentation"], STRING), (["ПредставлениеСсылки", "RefPresentation"], STRING),
    (["Подстрока", "Substring"], STRING), (["Строка", "String"], STRING), (["СтрЗаменить", "StrReplace"], STRING),
    (["СокрЛ", "TrimL"], STRING), (["СокрП", "TrimR"], STRING), (["СокрЛП", "TrimAll"], STRING),
    (["Лев", "Left"], STRING), (["Прав", "Right"], STRING), (["ВРег", "Upper"], STRING), (["НРег", "Lower"], STRING),
    (["ДлинаСтроки", "StringLength"], NUMBER), (["СтрНайти", "StrFind"], NUMBER),
    (["Год", "Year"], NUMBER), (["Квартал", "Quarter"], NUMBER), (["Месяц", "Month"], NUMBER),
    (["ДеньГода", "DayOfYear"], NUMBER), (["День", "Day"], NUMBER), (["Неделя", "Week"], NUMBER),
    (["ДеньНедели", "WeekDay"], NUMBER), (["Час", "Hour"], NUMBER), (["Минута", "Minute"], NUMBER),
    (["Секунда", "Second"], NUMBER), (["Окр", "Round"], NUMBER), (["Цел", "Int"], NUMBER),
    (["ACos", "ASin"], NUMBER), (["ATan", "Tan"], NUMBER), (["Cos", "Sin"], NUMBER), (["Exp", "Pow"], NUMBER),
    (["Log", "Log10"], NUMBER), (["Sqrt", "Sqrt"], NUMBER),
    (["АвтономерЗаписи", "RecordAutoNumber"], NUMBER), (["РазмерХранимыхДанных", "StoredDataSize"], NUMBER),
    (["СгруппированоПо", "GroupedBy"], Gives::New("Boolean")), (["УникальныйИдентификатор", "UUID"], Gives::New("UUID")),
];

const PRIMITIVES: [Word; 4] = [["Число", "Number"], ["Строка", "String"], ["Дата", "Date"], ["Булево", "Boolean"]];

impl<'t> Resolver<'t, '_> {
    pub(crate) fn call(&mut self, call: Node<'_, 't>, scope: &Scope<'_, 't>) -> Value {
        let (Some(name), Some(arguments)) = (call.children.first(), call.children.find(Kind::Arguments)) else {
            return Value::unknown();
        };
        let name = name.token;
        match arguments.children.first().filter(|only| only.kind == Kind::Path) {
            Some(only) if is(name.text, VALUE) => return self.predefined(only.token),
            Some(only) if is(name.text, TYPE) => {
                self.type_name(only.token);
                return Value::of_type("Type");
            }
            _ => {}
        }
        let gives = FUNCTIONS.iter().find(|(word, _)| is(name.text, *word)).map(|(_, gives)| *gives);
        if has_hole(name.text) {
            self.note_placeholder(name);
        } else if gives.is_none() && !is_keyword(name.text) {
            let message = format!("the query language has no function `{}`", name.text);
            self.fault(FaultKind::UnknownFunction, name.span(), message);
        }
        let touched = self.select.touches.len();
        let mut result = Value::default();
        for (at, mut argument) in arguments.split().into_iter().enumerate() {
            if let Some(Gives::WithUnit(_, position, count)) = gives
                && at == position
            {
                self.unit(name.text, &argument, &UNITS[..count]);
                continue;
            }
            let cast = argument.pop_if(|last| last.kind == Kind::Cast);
            let value = self.expression(argument.into_iter(), scope);
            match cast {
                Some(cast) => result = Value { origins: value.origins, is_guess: value.is_guess, ..self.cast(cast) },
                None => result.merge(value),
            }
        }
        if matches!(gives, Some(Gives::Total | Gives::Count)) {
            self.select.touches.truncate(touched);
            self.select.has_aggregate = true;
        }
        match gives {
            Some(Gives::Argument | Gives::Total) => result,
            Some(Gives::Count) => Value::of_type("Number"),
            Some(Gives::New(name) | Gives::WithUnit(name, ..)) => Value::of_type(name),
            None => Value::unknown(),
        }
    }

    fn cast(&mut self, cast: Node<'_, 't>) -> Value {
        match cast.children.first() {
            Some(target) if target.kind == Kind::Type => self.type_name(target.token),
            target => {
                let primitive = PRIMITIVES.iter().find(|word| target.is_some_and(|it| is(it.token.text, **word)));
                primitive.map_or_else(Value::unknown, |word| Value::of_type(word[1]))
            }
        }
    }

    fn unit(&mut self, function: &str, argument: &[Node<'_, 't>], units: &[Word]) {
        let [only] = argument else { return };
        if has_hole(only.token.text) {
            self.note_placeholder(only.token);
        } else if only.kind == Kind::Path && !units.iter().any(|unit| is(only.token.text, *unit)) {
            let language = usize::from(function.is_ascii());
            let known: Vec<&str> = units.iter().map(|unit| unit[language]).collect();
            let message = format!("`{function}` has no unit `{}`; it takes {}", only.token.text, known.join(", "));
            self.fault(FaultKind::UnknownFunction, only.token.span(), message);
        }
    }
}
