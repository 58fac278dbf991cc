extends RefCounted
## Turns the arguments of the game's calls into the wire's records. A lookup that fails gives null,
## so each takes that, and makes a record that is refused.

## No inventory has this handle, so the server answers that it is not open.
const NOT_OPEN := 1 << 53

const _NO_SLOT := 65534
const _PLAYER := 0
const _CHEST := 1


static func place(slot: CofferSlot) -> CofferWire.PlaceRecord:
	var record := CofferWire.PlaceRecord.new()
	record.slot = _NO_SLOT
	if slot != null:
		record.inventory = slot.handle
		record.container = slot.container
		record.slot = slot.index
	return record


static func places(slots: Array) -> Array[CofferWire.PlaceRecord]:
	var records: Array[CofferWire.PlaceRecord] = []
	for slot: CofferSlot in slots:
		records.append(place(slot))
	return records


static func owner_named(name: String, is_chest: bool) -> CofferWire.OwnerRecord:
	var record := CofferWire.OwnerRecord.new()
	record.kind = _CHEST if is_chest else _PLAYER
	record.name = name
	return record


static func owner(whole: CofferTarget) -> CofferWire.OwnerRecord:
	return owner_named(whole.name, whole.is_chest) if whole != null else owner_named("", false)


## Null is anyone.
static func party(whole: CofferTarget) -> CofferWire.PartyRecord:
	var record := CofferWire.PartyRecord.new()
	if whole != null:
		record.kind = _CHEST if whole.is_chest else _PLAYER
		record.name = whole.name
	return record


static func target(part: CofferTarget) -> CofferWire.TargetRecord:
	var record := CofferWire.TargetRecord.new()
	record.owner = owner(part)
	if part != null:
		record.serial = part.serial
		record.container = part.container
		record.slot = part.index
		record.extent = part.extent
	return record


## For a request that takes one slot. Any other target is refused, and does not pass for slot 0.
static func index_of(part: CofferTarget) -> int:
	return part.index if part.extent == CofferTarget.Extent.STACK and part.serial == 0 else -1


## For a field in which 0 means all. So asking for no units is refused, and does not move them all.
static func count_or_zero(units: int) -> int:
	if units == Coffer.ALL:
		return 0
	return units if units > 0 else -1


## A stack has no tag of 0.
static func tags(values: Dictionary) -> Array[CofferWire.TagRecord]:
	var records: Array[CofferWire.TagRecord] = []
	for name: String in values:
		if values[name] != 0:
			records.append(CofferWire.TagRecord.new())
			records[-1].name = name
			records[-1].value = values[name]
	return records


static func amounts(counts: Dictionary[String, int]) -> Array[CofferWire.AmountRecord]:
	var records: Array[CofferWire.AmountRecord] = []
	for item in counts:
		records.append(CofferWire.AmountRecord.new())
		records[-1].name = item
		records[-1].value = counts[item]
	return records


static func record_ids(of: Array) -> Array[CofferWire.RecordIdRecord]:
	var records: Array[CofferWire.RecordIdRecord] = []
	for each: CofferRecord in of:
		records.append(CofferWire.RecordIdRecord.new())
		if each != null:
			records[-1].number = each.header.number
			records[-1].unix_ms = each.header.unix_ms
	return records


static func json(value: Variant) -> PackedByteArray:
	if typeof(value) == TYPE_NIL:
		return PackedByteArray()
	return JSON.stringify(value, "", false, true).to_utf8_buffer()


static func guard(handle: int, revision: int) -> CofferWire.GuardSection:
	var section := CofferWire.GuardSection.new()
	section.inventory = handle
	section.revision = revision
	return section
