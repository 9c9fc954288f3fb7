/*
description = "Delete a project's index file, never its sources. Call it only when the user asks."
profile = "all"
position = 19
project = "one"
manages = "delete"
*/
