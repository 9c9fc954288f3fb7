//! The registry. A new rule is a file here, and its name in both lists.

mod cancel_reset;
mod delete_while_iterating;
mod does_not_compile;
mod duplicate_branch;
mod duplicate_condition;
mod duplicate_insertion;
mod empty_except;
mod hardcoded_lookup;
mod hardcoded_secret;
mod identical_operands;
mod lock_outside_try;
mod machine_date;
mod missing_directive;
mod missing_return;
mod missing_timeout;
mod modal_call;
mod overwritten_parameter;
mod self_assignment;
mod stray_proceed;
mod template_arguments;
mod transaction_outside_try;
mod unary_plus_in_concatenation;
mod unpaired_transaction;
mod unreachable_code;
mod unused_variable;
mod wrong_handler_signature;

use crate::rule::Rule;

/// Every rule, in the order of their ids.
pub static RULES: &[&Rule] = &[
    &cancel_reset::RULE,
    &delete_while_iterating::RULE,
    &does_not_compile::RULE,
    &duplicate_branch::RULE,
    &duplicate_condition::RULE,
    &duplicate_insertion::RULE,
    &empty_except::RULE,
    &hardcoded_lookup::RULE,
    &hardcoded_secret::RULE,
    &identical_operands::RULE,
    &lock_outside_try::RULE,
    &machine_date::RULE,
    &missing_directive::RULE,
    &missing_return::RULE,
    &missing_timeout::RULE,
    &modal_call::RULE,
    &overwritten_parameter::RULE,
    &self_assignment::RULE,
    &stray_proceed::RULE,
    &template_arguments::RULE,
    &transaction_outside_try::RULE,
    &unary_plus_in_concatenation::RULE,
    &unpaired_transaction::RULE,
    &unreachable_code::RULE,
    &unused_variable::RULE,
    &wrong_handler_signature::RULE,
];

pub(crate) static DOES_NOT_COMPILE: &Rule = &does_not_compile::RULE;
