class_name CofferAnswer
extends RefCounted
## What became of a request. A success has been saved by the time that it is answered.
##
## [codeblock]
## var answer := await player.craft("planks")
## if not answer.ok:
##     print(answer.text)
## [/codeblock]

## What was asked, such as [code]&"craft"[/code].
var operation: StringName
## [constant CofferReason.OK], or why it was refused. Only after
## [constant CofferReason.OUTCOME_UNKNOWN] may it have run all the same.
var reason := CofferReason.OK
## More about a refusal, for a developer. It may be empty.
var detail := ""
## A number whose meaning each request gives. For a refused batch it is the step at fault, from 1.
var value := 0
## The units that an add had no room for.
var leftover := 0
## The last slot that an add filled, or [code]null[/code].
var slot: CofferSlot
## True if this is the answer that an earlier request with the same key got.
var is_repeated := false
## The player whom the request made, or empty.
var born := ""
## The inventory that [method CofferGameCalls.inspect] asked for.
var inventory: CofferInventory
## The value and leftover of each step of a batch.
var steps: Array[CofferWire.StepSection] = []
## What a request of the game's has rolled: the units of each item, in the order of first dropping.
var rolled: Dictionary[String, int] = {}
## One page of a list. A stock's [code]seconds[/code] are those until its next restock.
var entries: Array[CofferWire.EntrySection] = []
## The letters in a mailbox.
var letters: Array[CofferLetter] = []
## One page of history, or the plan of an undo.
var records: Array[CofferRecord] = []
## Where the next page of history starts, or [code]null[/code] after the last.
var more: CofferWire.MoreSection
## How many units were made and destroyed, by item and cause.
var flows: Array[CofferWire.FlowSection] = []

## Whether it succeeded.
var ok: bool:
	get:
		return reason == CofferReason.OK
## The reason as an English phrase, which [method Object.tr] can translate.
var text: String:
	get:
		return CofferReason.text_of(reason)


func _to_string() -> String:
	return "%s: %s%s" % [operation, reason, " (%s)" % detail if detail else ""]
