(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function
(struct_item name: (_) @name) @struct
(union_item name: (_) @name) @struct
(enum_item name: (_) @name) @enum
(trait_item name: (_) @name) @trait
(impl_item type: (_) @name) @impl
(type_item name: (_) @name) @type_alias
(mod_item name: (_) @name) @module
(macro_definition name: (_) @name . ["{" "(" "["] @body) @macro
(const_item name: (_) @name value: (_) @body) @constant
(static_item name: (_) @name value: (_) @body) @constant

(use_declaration argument: (_) @name) @import
(extern_crate_declaration name: (_) @name) @import

(attribute_item) @attribute
(line_comment) @comment
(block_comment) @comment
