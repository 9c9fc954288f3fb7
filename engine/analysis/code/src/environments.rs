//! Where code is compiled: the server and the kinds of client, as module flags, directives and `#Если` choose them.

use std::iter::Peekable;
use std::ops::{BitAnd, BitOr, Not};

use gyrfalcon_bsl::{Directive, Method, Syntax};
use gyrfalcon_link::CommonModuleFlags;
use gyrfalcon_link::code::Side;
use gyrfalcon_text::fold;

/// Brackets and `Не` nested deeper than this make a condition undecided.
const DEEPEST_CONDITION: u32 = 32;

/// A set of environments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Environments(pub u8);

impl Environments {
    pub const NONE: Self = Self(0);
    pub const SERVER: Self = Self(1);
    pub const MOBILE_SERVER: Self = Self(2);
    pub const EXTERNAL: Self = Self(4);
    pub const THIN: Self = Self(8);
    pub const WEB: Self = Self(16);
    pub const MOBILE: Self = Self(32);
    pub const THICK_MANAGED: Self = Self(64);
    pub const THICK_ORDINARY: Self = Self(128);
    pub const ALL: Self = Self(255);
    pub const SERVERS: Self = Self(Self::SERVER.0 | Self::MOBILE_SERVER.0);
    /// The clients that have no access to data.
    pub const REMOTE: Self = Self(Self::THIN.0 | Self::WEB.0);
    pub const THICK: Self = Self(Self::THICK_MANAGED.0 | Self::THICK_ORDINARY.0);
    pub const CLIENTS: Self = Self(Self::REMOTE.0 | Self::MOBILE.0 | Self::THICK.0);
    /// Where the modules of objects and managers are.
    pub const DATA: Self = Self(Self::SERVERS.0 | Self::EXTERNAL.0 | Self::THICK.0);

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    /// Server code that the thick client also compiles does not count.
    pub fn on_client(self) -> bool {
        self.has(Self::REMOTE | Self::MOBILE) || self.has(Self::THICK) && !self.on_server()
    }

    pub fn on_server(self) -> bool {
        self.has(Self::SERVERS | Self::EXTERNAL)
    }

    pub fn of_flags(flags: &CommonModuleFlags) -> Self {
        let each = [
            (flags.server, Self::SERVERS),
            (flags.external_connection, Self::EXTERNAL),
            (flags.client, Self::CLIENTS & !Self::THICK_ORDINARY),
            (flags.ordinary_client, Self::THICK_ORDINARY),
        ];
        each.into_iter().filter(|(is_set, _)| *is_set).fold(Self::NONE, |all, (_, environments)| all | environments)
    }

    pub fn of_side(side: Side) -> Self {
        match side {
            Side::Client => Self::CLIENTS,
            Side::Server | Side::ServerNoContext => Self::SERVERS | Self::EXTERNAL,
            Side::Unstated | Side::Both | Side::BothNoContext => Self::ALL,
        }
    }

    fn of_symbol(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "сервер" | "server" | "насервере" | "atserver" => Self::SERVERS,
            "клиент" | "client" | "наклиенте" | "atclient" => Self::CLIENTS,
            "тонкийклиент" | "thinclient" => Self::THIN,
            "вебклиент" | "webclient" => Self::WEB,
            "мобильныйклиент" | "mobileclient" | "мобильноеприложениеклиент" | "mobileappclient" => {
                Self::MOBILE
            }
            "мобильноеприложениесервер" | "mobileappserver" => Self::MOBILE_SERVER,
            "мобильныйавтономныйсервер" | "mobilestandaloneserver" => Self::MOBILE_SERVER,
            "толстыйклиентобычноеприложение" | "thickclientordinaryapplication" => {
                Self::THICK_ORDINARY
            }
            "толстыйклиентуправляемоеприложение" | "thickclientmanagedapplication" => {
                Self::THICK_MANAGED
            }
            "внешнеесоединение" | "externalconnection" => Self::EXTERNAL,
            _ => return None,
        })
    }
}

impl BitAnd for Environments {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Environments {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Environments {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The side that a method's compilation directive names.
pub(crate) fn side_of(method: &Method) -> Side {
    let side = |name: &str| match fold(name).as_str() {
        "наклиенте" | "atclient" => Some(Side::Client),
        "насервере" | "atserver" => Some(Side::Server),
        "насерверебезконтекста" | "atservernocontext" => Some(Side::ServerNoContext),
        "наклиентенасервере" | "atclientatserver" => Some(Side::Both),
        "наклиентенасерверебезконтекста" | "atclientatservernocontext" => {
            Some(Side::BothNoContext)
        }
        _ => None,
    };
    method.annotations.iter().find_map(|annotation| side(annotation.name)).unwrap_or(Side::Unstated)
}

/// What the `#Если` lines of a module leave at each offset.
pub(crate) struct Conditions(Vec<(u32, Environments)>);

impl Conditions {
    pub fn new(syntax: &Syntax, text: &str) -> Self {
        // For each open `#Если`: the environments around it, and those that no branch has surely taken yet.
        let mut open: Vec<(Environments, Environments)> = Vec::new();
        let mut changes = Vec::new();
        let mut current = Environments::ALL;
        for line in &syntax.directives {
            let truth = match Directive::parse(line.of(text)) {
                Some(Directive::If(condition)) => {
                    open.push((current, current));
                    Some(Truth::of(condition))
                }
                Some(Directive::ElsIf(condition)) => Some(Truth::of(condition)),
                Some(Directive::Else) => Some(Truth { holds: Environments::ALL, fails: Environments::NONE }),
                Some(Directive::EndIf) => None,
                _ => continue,
            };
            current = match (truth, open.last_mut()) {
                (Some(truth), Some((_, left))) => std::mem::replace(left, *left & truth.fails) & truth.holds,
                _ => open.pop().map_or(current, |(around, _)| around),
            };
            changes.push((line.start, current));
        }
        Self(changes)
    }

    pub fn at(&self, offset: u32) -> Environments {
        self.0[..self.0.partition_point(|(start, _)| *start <= offset)]
            .last()
            .map_or(Environments::ALL, |(_, environments)| *environments)
    }
}

/// Where a condition may hold and where it may fail. A symbol that we do not know may do both.
#[derive(Clone, Copy)]
struct Truth {
    holds: Environments,
    fails: Environments,
}

type Words<'a> = Peekable<std::str::SplitWhitespace<'a>>;

impl Truth {
    const UNDECIDED: Self = Self { holds: Environments::ALL, fails: Environments::ALL };

    fn of(condition: &str) -> Self {
        let spaced = fold(condition).replace('(', " ( ").replace(')', " ) ");
        Self::any(&mut spaced.split_whitespace().peekable(), 0)
    }

    fn any(words: &mut Words, depth: u32) -> Self {
        let mut truth = Self::all(words, depth);
        while words.next_if(|word| matches!(*word, "или" | "or")).is_some() {
            let next = Self::all(words, depth);
            truth = Self { holds: truth.holds | next.holds, fails: truth.fails & next.fails };
        }
        truth
    }

    fn all(words: &mut Words, depth: u32) -> Self {
        let mut truth = Self::one(words, depth);
        while words.next_if(|word| matches!(*word, "и" | "and")).is_some() {
            let next = Self::one(words, depth);
            truth = Self { holds: truth.holds & next.holds, fails: truth.fails | next.fails };
        }
        truth
    }

    fn one(words: &mut Words, depth: u32) -> Self {
        match words.next().filter(|_| depth < DEEPEST_CONDITION) {
            Some("не" | "not") => {
                let Self { holds, fails } = Self::one(words, depth + 1);
                Self { holds: fails, fails: holds }
            }
            Some("(") => {
                let truth = Self::any(words, depth + 1);
                words.next();
                truth
            }
            word => {
                word.and_then(Environments::of_symbol).map_or(Self::UNDECIDED, |holds| Self { holds, fails: !holds })
            }
        }
    }
}
