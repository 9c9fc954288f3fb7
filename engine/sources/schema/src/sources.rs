//! What was indexed, and what could not be.

use gyrfalcon_store::{Column, Table, table};

use crate::words;

pub(crate) static SOURCE_TABLES: &[&Table] = &[&index_meta::TABLE, &roots::TABLE, &files::TABLE, &coverage::TABLE];
pub(crate) static INTERNAL_TABLES: &[&Table] = &[&declarations::TABLE];

words! {
    RootKind {
        Configuration = "configuration",
        Extension = "extension",
        External = "external",
    }
}

words! {
    /// How a root's files are laid out.
    Format {
        Designer = "designer",
        Flat = "flat",
        Edt = "edt",
        Loose = "loose",
        Binary = "binary",
    }
}

words! {
    /// A kind of thing that the index does not know.
    Issue {
        ParseError = "parse_error",
        Unreadable = "unreadable",
        ProtectedModule = "protected_module",
        NoOwner = "no_owner",
        TooLarge = "too_large",
        TooDeep = "too_deep",
        UnresolvedCall = "unresolved_call",
        DynamicCode = "dynamic_code",
        UnparsedQuery = "unparsed_query",
        UnresolvedReference = "unresolved_reference",
        NotIndexed = "not_indexed",
        NotDecoded = "not_decoded",
    }
}

table! {
    /// Facts about the index itself: versions, the source folder, the build time, the git commit and counts.
    index_meta<'a> {
        /// The fact's name.
        key: &'a str = Column::text().indexed();
        /// The fact.
        value: Option<&'a str> = Column::text().may_spell_numbers();
    }
}

table! {
    /// The configurations, extensions and external processors that were found.
    roots<'a> {
        /// Its name, with its folder added if another root has the same one. Other tables call it `root`.
        name: &'a str = Column::caseless_text().indexed();
        /// configuration, extension or external.
        kind: RootKind = Column::text();
        /// designer, flat, edt, loose or binary.
        format: Format = Column::text();
        /// Its folder; `.` for the folder that was indexed.
        rel_path: &'a str = Column::text();
        /// The version that it declares.
        version: Option<&'a str> = Column::text().may_spell_numbers();
        /// Its vendor.
        vendor: Option<&'a str> = Column::text();
        /// An extension's purpose: Patch, Customization or AddOn.
        purpose: Option<&'a str> = Column::text();
        /// The prefix of an extension's own names.
        name_prefix: Option<&'a str> = Column::caseless_text();
        /// The root that an extension or external processor is resolved against.
        base: Option<&'a str> = Column::caseless_text();
    }
}

table! {
    /// The files that were read. Every fact comes from one of them.
    files<'a> {
        /// Its id.
        id: u32 = Column::id();
        /// The root that it belongs to.
        root: &'a str = Column::caseless_text().indexed();
        /// Its path from the indexed folder, with `/`, in NFC.
        rel_path: &'a str = Column::text().indexed();
        /// Its size in bytes.
        size: u64 = Column::integer();
        /// When it was last written, in nanoseconds since 1970. The lowest bit is set if it was read too soon after
        /// that for the time to vouch for its content.
        modified: u64 = Column::integer().internal();
        /// The hash of its bytes; NULL if they could not be read.
        content_hash: Option<u64> = Column::integer().internal();
        /// The hash of its role and of its root's place among the others.
        placement: u64 = Column::integer().internal();
        /// The low 32 bits of each declaration key that linking it looked up, sorted, little-endian.
        dependencies: &'a [u8] = Column::bytes();
    }
}

table! {
    /// One row for each thing that the index does not know. Ask it before you conclude that something is absent.
    coverage<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// What kind of gap it is: parse_error, unreadable, protected_module, no_owner, too_large, unresolved_call…
        issue: Issue = Column::text().indexed();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line, if it is at one.
        line: Option<u32> = Column::integer();
        /// The method, object or name that it concerns.
        subject: Option<&'a str> = Column::caseless_text().indexed();
        /// The cause, and what is missing because of it.
        detail: &'a str = Column::text();
    }
}

table! {
    /// What each file tells the others, kept so that one file can be linked again without the rest.
    declarations<'a> {
        /// The declaring file.
        file_id = Column::owner(&files::TABLE);
        /// The hash of the declaration's kind and folded names.
        key: u64 = Column::integer().indexed();
        /// Which table's row it stands for, if any.
        entity: Option<u32> = Column::integer();
        /// That row's id.
        entity_id: Option<u32> = Column::integer();
        /// The declaration, in postcard's encoding.
        value: &'a [u8] = Column::bytes();
    }
}
