extends RefCounted
## One message from the server, read to its end before any of it is applied. Reading changes nothing
## else, so a large one can be read on another thread.

const InventoryReader := preload("inventory_reader.gd")
const Message := preload("../wire/message.gd")
const Reader := preload("../wire/reader.gd")
const Section := preload("../wire/section.gd")
const StackBytes := preload("stack_bytes.gd")

const _CAUSE_JOIN := 0

var is_sound := false
## The catalog that it was read by. It is null before the first has come.
var catalog: CofferCatalog
## The sections about the session and the catalog.
var controls: Array[Section] = []
## What a refusal or a goodbye adds.
var detail := ""
## The sequence of each of the answers.
var sequences: Array[int] = []
var answers: Array[CofferAnswer] = []
var snapshot: CofferWire.SnapshotSection
var inventories: Array[CofferInventory] = []
var has_drifted := false
var trade: CofferTrade
var clock: CofferWire.ClockSection
## The new permits of chests, by handle. Each such chest is among the inventories, and has them.
var permits: Dictionary[int, Dictionary] = {}
## All other sections, such as those of closed chests and of events.
var notices: Array[Section] = []

var _bytes: PackedByteArray
var _held: Dictionary[int, CofferInventory]
var _reader: InventoryReader


## [param held] is what the client has, to which patches apply.
func _init(
	bytes: PackedByteArray, its_catalog: CofferCatalog, held: Dictionary[int, CofferInventory]
) -> void:
	_bytes = bytes
	catalog = its_catalog
	_held = held
	_reader = InventoryReader.new(catalog)


static func amounts_of(records: Array[CofferWire.AmountRecord]) -> Dictionary[String, int]:
	var amounts: Dictionary[String, int] = {}
	for record in records:
		amounts[record.name] = record.value
	return amounts


func is_join() -> bool:
	return snapshot != null and snapshot.cause == _CAUSE_JOIN


func read() -> void:
	var sections: Array[Section] = []
	if not Message.decode(_bytes, sections):
		return
	for section in sections:
		if not _take(section):
			return
	if snapshot == null:
		_attach(_reader.take())
	inventories = _reader.take()
	_give_permits()
	has_drifted = _reader.has_drifted
	is_sound = true


func _take(section: Section) -> bool:
	match section.section_name:
		&"inventory":
			return _reader.begin(section as CofferWire.InventorySection)
		&"container":
			return _reader.add_container(section as CofferWire.ContainerSection)
		&"changes":
			var changes := section as CofferWire.ChangesSection
			var base: CofferInventory = _held.get(changes.handle)
			return _reader.begin_changes(changes, base)
		&"patch":
			return _reader.add_patch(section as CofferWire.PatchSection)
		&"order":
			return _reader.add_order(section as CofferWire.OrderSection)
		&"permit":
			return _take_permit(section as CofferWire.PermitSection)
		&"clock":
			clock = section as CofferWire.ClockSection
		&"placeholder":
			_reader.add_placeholder(section as CofferWire.PlaceholderSection)
		&"snapshot":
			_attach(_reader.take())
			snapshot = section as CofferWire.SnapshotSection
		&"answer":
			_take_answer(section as CofferWire.AnswerSection)
		&"detail":
			detail = (section as CofferWire.DetailSection).text.get_string_from_utf8()
			if not answers.is_empty():
				answers[-1].detail = detail
		&"step", &"repeated", &"born", &"rolled", &"entry", &"letter", \
		&"record", &"moved", &"more", &"flow":
			return not answers.is_empty() and _take_attached(section, answers[-1])
		&"trade":
			_take_trade(section as CofferWire.TradeSection)
		&"offered":
			return _take_offer(section as CofferWire.OfferedSection)
		&"welcome", &"goodbye", &"catalog", &"catalog_part":
			controls.append(section)
		_:
			notices.append(section)
	return true


func _take_answer(sent: CofferWire.AnswerSection) -> void:
	var answer := CofferAnswer.new()
	answer.reason = CofferReason.from_number(sent.reason)
	answer.value = sent.value
	answer.leftover = sent.leftover
	if sent.container:
		answer.slot = CofferSlot.new(CofferInventory.OWN, sent.container, sent.slot)
	sequences.append(sent.sequence)
	answers.append(answer)


static func _take_attached(section: Section, answer: CofferAnswer) -> bool:
	match section.section_name:
		&"step":
			answer.steps.append(section)
		&"repeated":
			answer.is_repeated = true
		&"born":
			answer.born = (section as CofferWire.BornSection).player
		&"rolled":
			answer.rolled = amounts_of((section as CofferWire.RolledSection).items)
		&"entry":
			answer.entries.append(section)
		&"letter":
			answer.letters.append(_letter_of(section as CofferWire.LetterSection))
		&"record":
			answer.records.append(CofferRecord.new())
			answer.records[-1].header = section
		&"moved":
			if answer.records.is_empty():
				return false
			answer.records[-1].moves.append(section)
		&"more":
			answer.more = section
		&"flow":
			answer.flows.append(section)
	return true


static func _letter_of(sent: CofferWire.LetterSection) -> CofferLetter:
	var letter := CofferLetter.new()
	letter.number = sent.number
	letter.unix_ms = sent.unix_ms
	letter.sender = sent.sender
	letter.text = sent.text.get_string_from_utf8()
	letter.seconds = sent.seconds
	letter.is_returned = sent.is_returned
	return letter


# An inventory before the snapshot is the last answer's. A mailbox has a container for each letter.
func _attach(attached: Array[CofferInventory]) -> void:
	if attached.is_empty() or answers.is_empty():
		return
	answers[-1].inventory = attached[0]
	for letter in answers[-1].letters:
		var container := attached[0].container(str(letter.number))
		if container != null:
			letter.stacks.assign(container.stacks.values())


# A chest's first has no container, and replaces all that was known.
func _take_permit(sent: CofferWire.PermitSection) -> bool:
	if sent.container.is_empty():
		var none: Dictionary[String, CofferPermit] = {}
		permits[sent.handle] = none
	elif not permits.has(sent.handle):
		return false
	var permit := CofferPermit.new()
	permit.verbs = sent.verbs & CofferPermit.Verb.ALL
	permit.quota = sent.quota
	permit.period = sent.period
	permit.left = sent.left
	permit.until_ms = sent.until_ms
	permit.is_shared = sent.shared
	permits[sent.handle][sent.container] = permit
	return true


# Permits and slots change apart from each other, and a new state of a chest needs both.
func _give_permits() -> void:
	var arrived: Dictionary[int, CofferInventory] = {}
	for inventory in inventories:
		arrived[inventory.handle] = inventory
		if _held.has(inventory.handle):
			inventory.permits = _held[inventory.handle].permits
	for handle: int in permits.keys():
		if not arrived.has(handle) and _held.has(handle):
			arrived[handle] = _held[handle].with_containers([])
			inventories.append(arrived[handle])
		if arrived.has(handle):
			arrived[handle].permits = permits[handle]
		else:
			permits.erase(handle)


func _take_trade(sent: CofferWire.TradeSection) -> void:
	trade = CofferTrade.new()
	trade.handle = sent.handle
	trade.revision = sent.revision
	trade.partner = sent.partner
	trade.has_accepted = sent.has_accepted
	trade.partner_has_accepted = sent.partner_has_accepted


func _take_offer(sent: CofferWire.OfferedSection) -> bool:
	if trade == null or catalog == null:
		return false
	var reader := Reader.new(sent.stack)
	var stack := StackBytes.read(reader, catalog)
	if reader.has_failed() or not StackBytes.give_ages(stack, sent.ages):
		return false
	if sent.container.is_empty():
		trade.gets.append(stack)
	else:
		trade.gives.append(stack)
		trade.given_from.append(CofferSlot.new(CofferInventory.OWN, sent.container, sent.slot))
	return true
