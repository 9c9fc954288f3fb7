//! The grammar's keywords, by name. Their spellings stand in the grammar alone.

use std::sync::LazyLock;

use gyrfalcon_grammar_query::keyword_number;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Keyword {
    Select, From, Where, As, By, Into, Union, Having, When, Then, Else, Logical,
    Allowed, Distinct, Top, Add, Drop, All, Side, Outer, Join, Group, Grouping, Sets, Order, Autoorder, Totals,
    Direction, Hierarchy, Periods, For, Update, Of, Case, End, Not, In, Is, Comparison, Refs, Constant,
    /// One that the shortcut leaves to the grammar.
    Other,
}

/// One spelling of each.
#[rustfmt::skip]
pub(super) const SPELLINGS: [(&str, Keyword); 41] = {
    use Keyword::*;
    [
        ("Select", Select), ("From", From), ("Where", Where), ("As", As), ("By", By), ("Into", Into), ("Union", Union),
        ("Having", Having), ("When", When), ("Then", Then), ("Else", Else), ("And", Logical), ("Allowed", Allowed),
        ("Distinct", Distinct), ("Top", Top), ("Add", Add), ("Drop", Drop), ("All", All), ("Left", Side),
        ("Outer", Outer), ("Join", Join), ("Group", Group), ("Grouping", Grouping), ("Sets", Sets), ("Order", Order),
        ("Autoorder", Autoorder), ("Totals", Totals), ("Asc", Direction), ("Hierarchy", Hierarchy),
        ("Periods", Periods), ("For", For), ("Update", Update), ("Of", Of), ("Case", Case), ("End", End), ("Not", Not),
        ("In", In), ("Is", Is), ("Like", Comparison), ("Refs", Refs), ("Null", Constant),
    ]
};

static BY_NUMBER: LazyLock<Vec<Keyword>> = LazyLock::new(|| {
    let mut keywords = Vec::new();
    for (spelling, keyword) in SPELLINGS {
        if let Some(number) = keyword_number(spelling) {
            keywords.resize(keywords.len().max(number + 1), Keyword::Other);
            keywords[number] = keyword;
        }
    }
    keywords
});

impl Keyword {
    pub fn of(word: &str) -> Option<Self> {
        Some(BY_NUMBER.get(keyword_number(word)?).copied().unwrap_or(Self::Other))
    }

    /// Whether the grammar takes it for a name wherever an operand may begin, as in `ГДЕ Ссылка = &Ссылка`.
    pub fn is_name_of_operand(self) -> bool {
        matches!(self, Self::Refs | Self::End | Self::All | Self::Periods | Self::Update | Self::Group)
    }
}
