//! The macros that declare a table function.

/// Declares a table function as a struct of its arguments. The doc comments are the descriptions that users read.
///
/// The struct needs a method `run(self, &Snapshot)`, which returns a `Vec`, a [`RowStream`](crate::RowStream) or
/// [`LazyRows`](crate::LazyRows) of the row type. Rust code calls that method. SQL calls it through the constant
/// `FUNCTION`, which goes into the crate's list `FUNCTIONS`.
///
/// ```
/// use gyrfalcon_store::{Result, Snapshot, outputs, table_function};
///
/// table_function! {
///     /// The pieces of a text.
///     #[name = "split"]
///     #[example = "SELECT text FROM split('a,b')"]
///     pub struct Split -> Piece {
///         /// What to split.
///         text: String,
///         /// A comma if it is left out.
///         separator: Option<String>,
///     }
/// }
///
/// outputs! {
///     /// A row of [`Split`].
///     pub struct Piece {
///         /// From 1.
///         position: u32,
///         /// The piece.
///         text: String as caseless,
///     }
/// }
///
/// impl Split {
///     pub fn run(self, _: &Snapshot) -> Result<Vec<Piece>> {
///         let pieces = self.text.split(self.separator.as_deref().unwrap_or(","));
///         Ok(pieces.zip(1..).map(|(text, position)| Piece { position, text: text.to_owned() }).collect())
///     }
/// }
///
/// assert_eq!(Split::FUNCTION.description, "The pieces of a text.");
/// assert!(!Split::FUNCTION.arguments[1].is_required);
/// assert!(Split::FUNCTION.outputs[Piece::text].is_caseless);
/// ```
///
/// - An argument's type implements [`FromArgument`](crate::FromArgument).
/// - `..used` after the arguments adds a field of that name, with the [`UsedOutputs`](crate::UsedOutputs).
/// - `-> Piece before text` shows SQL only the fields that come before `text`.
#[macro_export]
macro_rules! table_function {
    (
        $(#[doc = $doc:literal])+
        #[name = $name:literal]
        #[example = $example:literal]
        $visibility:vis struct $call:ident -> $row:ident $(before $first_left_out:ident)? {
            $($(#[doc = $argument_doc:literal])+ $argument:ident: $type:ty,)*
            $(..$used:ident)?
        }
    ) => {
        $(#[doc = $doc])+
        $visibility struct $call {
            $($(#[doc = $argument_doc])+ pub $argument: $type,)*
            $(
                /// The outputs that the caller reads.
                pub $used: $crate::UsedOutputs,
            )?
        }

        impl $call {
            /// The function as SQL sees it.
            pub const FUNCTION: &'static $crate::Function = &$crate::Function {
                name: $name,
                description: concat!($($doc),+).trim_ascii(),
                example: $example,
                arguments: &[$($crate::Argument::of::<$type>(stringify!($argument), concat!($($argument_doc),+))),*],
                outputs: <$row as $crate::OutputRow>::OUTPUTS $(.split_at($row::$first_left_out).0)?,
                run: |snapshot, _arguments| {
                    #[allow(non_camel_case_types, dead_code)]
                    enum Position {
                        $($argument),*
                    }
                    let call = $call {
                        $($argument: _arguments.get(Position::$argument as usize)?,)*
                        $($used: $crate::UsedOutputs::from_bits(_arguments.used_outputs),)?
                    };
                    $crate::IntoRecords::<$row>::into_records(call.run(snapshot)?)
                },
            };
        }
    };
}

/// Declares the row of a table function; [`table_function!`] has an example.
///
/// Each field is a column, whose type implements [`ToCell`](crate::ToCell). `as caseless` makes it `COLLATE bsl`.
/// A constant with the field's name, such as `Piece::text`, is the column's position.
#[macro_export]
macro_rules! outputs {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $row:ident {
            $($(#[doc = $doc:literal])+ $field:ident: $type:ty $(as $modifier:ident)?,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, PartialEq)]
        $visibility struct $row {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        const _: () = {
            #[allow(non_camel_case_types)]
            enum Position {
                $($field),+
            }

            #[allow(non_upper_case_globals)]
            impl $row {
                $(
                    /// The position of this column.
                    pub const $field: usize = Position::$field as usize;
                )+
            }
        };

        impl $crate::OutputRow for $row {
            const OUTPUTS: &'static [$crate::Output] =
                &[$($crate::Output::of::<$type>(stringify!($field), concat!($($doc),+)) $(.$modifier())?),+];

            fn cell(&self, output: usize) -> $crate::ValueRef<'_> {
                match output {
                    $(Self::$field => $crate::ToCell::to_cell(&self.$field),)+
                    _ => $crate::ValueRef::Null,
                }
            }

            fn owned_bytes(&self) -> usize {
                [$($crate::ToCell::owned_bytes(&self.$field)),+].iter().sum()
            }
        }

        // With `for<'any>`, a row whose field is not `FromCell` merely lacks this impl; without, it would not compile.
        impl $crate::FromRecord for $row
        where
            $(for<'any> $type: $crate::FromCell,)+
        {
            fn from_record(source: &mut dyn $crate::RecordSource) -> $crate::Result<Self> {
                Ok(Self { $($field: <$type as $crate::FromCell>::from_cell(source.cell(Self::$field)?)),+ })
            }
        }
    };
}
