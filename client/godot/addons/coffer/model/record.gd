class_name CofferRecord
extends RefCounted
## One transaction in the ledger.

## Its number, its time, who asked for it, and its cause.
var header: CofferWire.RecordSection
## What went from whom to whom.
var moves: Array[CofferWire.MovedSection] = []
## The reason that was given with [method CofferGame.with_why], or empty. If nothing moved, the
## header's [code]about[/code] is whom the request named.
var why: String:
	get:
		return header.why.get_string_from_utf8() if header != null else ""
