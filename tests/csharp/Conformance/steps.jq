# A recording as the lines that Replay.cs reads, since .NET Standard has no JSON.
"\(.name) \(.role) \(.merges == true)",
foreach .steps[] as $step ([]; $step.mirror // .;
    ($step | to_entries[0] | "\(if $step.altered then "alter" else .key end) \(.value)"),
    "sends \($step.sends[]?)",
    "events \($step.events[]?)",
    "mirror \(.[])",
    "")
