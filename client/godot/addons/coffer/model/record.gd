class_name CofferRecord
extends RefCounted
## One transaction in the ledger.

## Its number, its time, who asked for it, and its cause.
var header: CofferWire.RecordSection
## What went from whom to whom.
var moves: Array[CofferWire.MovedSection] = []
