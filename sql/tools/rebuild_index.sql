/*
description = "Build an index anew when it is stale or damaged. Call again for progress."
profile = "all"
position = 20
project = "optional"
manages = "rebuild"

[parameters]
src = { type = "string", description = "A dump's folder, for a new project" }
cancel = { type = "boolean" }
*/
