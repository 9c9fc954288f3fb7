/*
description = "Call before writing code: this project's verified rules, and a page of the general baseline."
profile = "scout"
position = 8
input = "practices"
project = "one"

[parameters]
view = { type = "string", choices = ["verified", "candidates"], default = "verified" }
offset = { type = "integer", default = 0, minimum = 0 }
limit = { type = "integer", default = 20, minimum = 1 }
*/

-- @let
SELECT :view = 'verified' AS verified;

-- @fields
SELECT CASE WHEN :problem IS NOT NULL THEN 'unusable' WHEN :document IS NULL THEN 'absent' ELSE 'read' END AS project_file,
       :path AS path, :problem AS problem,
       CASE WHEN :problem IS NULL AND :document IS NULL
            THEN 'The project has no rules of its own. `gyrfalcon practices discover` proposes some.'
            WHEN NOT :verified
            THEN 'Candidates are observations, not instructions. A person accepts one with `gyrfalcon practices accept`.'
       END AS note;

-- @table project_rules if=verified,document limit=limit offset=offset
SELECT rule_id, title, guidance, sample, precision, evidence_text FROM practices(:document) WHERE is_active;

-- What does not count is never shown with its guidance.
-- @table not_counted if=verified,document limit=limit offset=offset optional
SELECT rule_id, reason FROM practices(:document) WHERE NOT is_active;

-- @table candidates if=!verified,document limit=limit offset=offset
SELECT rule_id, title, status, sample, matches, evidence_text, reason FROM practices(:document) WHERE NOT is_active;

-- @table baseline if=verified limit=limit offset=offset
SELECT rule_id, standard, guidance, check_id FROM standards;
