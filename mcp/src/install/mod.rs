//! Puts the server, a skill, roles and hooks into agents' configurations.
