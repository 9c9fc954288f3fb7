//! Words that say nothing about what is sought.

use std::sync::LazyLock;

use foldhash::HashSet;

const FUNCTION_WORDS: &str = "во на по из за от до со ко об для при или то же ли бы как что если тогда иначе \
    the of to in on at by for from with and or an as if then else be";

const FILLERS: &str = "а ну да вот там тут здесь где куда откуда когда почему зачем чтобы чтоб чем чего чему который \
    которая которое которые которых которой котором которого которую которым какой какая какое какие каких каком какую \
    какого каким этот эта эти этого этой этих этом эту этим тот та те того той тех ту такой такая такие так также \
    тоже его ее их ему ей им него нее них нем ней ним он она оно они мы вы ты мне меня нам нас вам вас мой моя мои \
    наш наша наши свой своя свои свое своего своих свою себе себя сам сама сами можно нужно надо хочу хотим могу \
    может могут должен должна должны был была было были быть будет будут уже еще только просто очень но либо под над \
    про через ведь вообще сразу потом пожалуйста никто ничего нибудь \
    кого кем нему ними собой тебя какими какому которыми которому этому этими своим своей своими своем моем моего мое \
    моей моих нашего нашей наших нашем например именно допустим вроде подскажите скажите нужен нужна нужны хочется \
    хотел смогу сможет мог могли даже лишь хотя пусть \
    how what which where when why who whom do does did can could should would will shall may might must we you it its \
    my our your their this that these those there here are was were been being am me us them they he she some such \
    into onto about than so just also very please want need given whether someone something somebody anyone \
    anything him his her already still really actually";

/// Prepositions and conjunctions, which are not indexed.
pub(crate) fn is_function_word(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| FUNCTION_WORDS.split_whitespace().collect());
    WORDS.contains(word)
}

/// Pronouns and the like, which a phrase drops unless it has nothing else.
pub(crate) fn is_filler(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| FILLERS.split_whitespace().collect());
    WORDS.contains(word)
}
