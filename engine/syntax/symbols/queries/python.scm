(function_definition name: (identifier) @name) @function
(class_definition name: (identifier) @name) @class
(type_alias_statement left: (_) @name) @type_alias

(import_statement name: (dotted_name) @name) @import
(import_statement name: (aliased_import name: (dotted_name) @name)) @import
(import_from_statement module_name: (_) @name) @import
(future_import_statement "__future__" @name) @import

(block . (expression_statement (string) @docstring))
(decorator) @attribute
(comment) @comment
