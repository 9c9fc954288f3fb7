//! Metadata objects and their elements.

use gyrfalcon_store::{Column, Table, table};

use crate::{files, words};

pub(crate) static METADATA_TABLES: &[&Table] = &[&metadata::TABLE];

words! {
    /// Whether an extension made an object or took it from its base.
    Belonging {
        Own = "own",
        Adopted = "adopted",
    }
}

table! {
    /// One row for each metadata object and each element under it.
    metadata<'a> {
        /// Its id. It lasts until the next full build.
        id: u32 = Column::id();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The object or element that it lies under; NULL for a top-level object.
        parent_id: Option<u32> = Column::reference(&metadata::TABLE);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// The platform's English name of its kind: Catalog, Attribute, Form.
        kind: &'a str = Column::caseless_text().indexed();
        /// Its own name.
        name: &'a str = Column::caseless_text().name_map();
        /// The platform's full English name: `Catalog.Валюты.Attribute.Наценка`.
        full_name: &'a str = Column::caseless_text().indexed();
        /// The full name with Russian kinds: `Справочник.Валюты.Реквизит.Наценка`.
        full_name_ru: &'a str = Column::caseless_text().indexed();
        /// What users see: in Russian if there is that, or else in the first language.
        synonym: Option<&'a str> = Column::caseless_text();
        /// Its UUID, which a rename keeps.
        uuid: Option<&'a str> = Column::text().indexed();
        /// The file that describes it.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line: u32 = Column::integer();
        /// own, or adopted by an extension from its base.
        belonging: Belonging = Column::text();
        /// Its vendor support state; NULL if it is not under support.
        support: Option<&'a str> = Column::text();
    }
}
