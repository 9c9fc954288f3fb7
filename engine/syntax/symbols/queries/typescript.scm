(function_signature name: (_) @name) @function
(abstract_class_declaration name: (_) @name) @class
(method_signature name: (_) @name) @method
(abstract_method_signature name: (_) @name) @method
(public_field_definition
  name: (_) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method
(interface_declaration name: (_) @name) @interface
(type_alias_declaration name: (_) @name) @type_alias
(enum_declaration name: (_) @name) @enum
(internal_module name: (_) @name) @module
(module name: (_) @name) @module

(import_statement (import_require_clause source: (string (string_fragment) @name))) @import

"declare" @modifier
