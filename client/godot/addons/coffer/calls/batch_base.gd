extends RefCounted
## What the generated [CofferBatch] collects its steps in.

const _Arguments := preload("arguments.gd")
const _Section := preload("../wire/section.gd")

## The steps so far, each after its guards.
var sections: Array[_Section] = []


## Has the batch refused unless the first player or chest that the next step names had this
## [member CofferInventory.revision] before the batch.
func guard_next(revision: int) -> void:
	sections.append(_Arguments.guard(0, revision))
