//! What the form of a word or a phrase says, with no dictionary.

use super::{plain, split_words};

const INFINITIVE_ENDINGS: &[&str] = &["ать", "ять", "еть", "ить", "ыть", "уть", "ться", "йти", "ести", "ечь"];
const NOUNS_LIKE_INFINITIVES: &[&str] = &["печать", "сеть", "путь", "память", "треть"];
const QUESTION_WORDS: &[&str] = &["ли", "как", "сколько", "кто", "какой", "какая", "какие", "how", "whether"];
const ARTICLES: &[&str] = &["a", "an", "the"];

/// Whether a plain word is a Russian infinitive.
pub(crate) fn is_infinitive(word: &str) -> bool {
    INFINITIVE_ENDINGS.iter().any(|ending| word.ends_with(ending)) && !NOUNS_LIKE_INFINITIVES.contains(&word)
}

/// What a phrase asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Request {
    /// Something to do: `закрыть заказ`, `close an order`.
    Action,
    /// Something to learn: `закрыт ли заказ`.
    Answer,
    /// Anything that has these words: `закрытие заказов`.
    Thing,
}

impl Request {
    pub fn of(phrase: &str) -> Self {
        let mut words = Vec::new();
        split_words(phrase, |word| words.push(plain(word)));
        // An English verb has no form of its own, but an article follows it.
        let has_verb = words.get(1).is_some_and(|second| ARTICLES.contains(&second.as_str()))
            || words.iter().any(|word| is_infinitive(word));
        if has_verb {
            Self::Action
        } else if words.iter().any(|word| QUESTION_WORDS.contains(&word.as_str())) {
            Self::Answer
        } else {
            Self::Thing
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verb_asks_for_an_action_and_a_noun_that_ends_like_one_does_not() {
        for phrase in ["Найти заказ", "как закрыть заказ", "close an order"] {
            assert_eq!(Request::of(phrase), Request::Action, "{phrase}");
        }
        assert_eq!(Request::of("закрыт ли заказ"), Request::Answer);
        for phrase in ["печать стоимости", "табличная часть", "отчет о задолженности", "closed orders"]
        {
            assert_eq!(Request::of(phrase), Request::Thing, "{phrase}");
        }
    }
}
