# Made from proto/schema.def by `./dev generate`. Do not edit.
@abstract
class_name CofferWire
## The sections and records of the wire protocol. A game meets a few of them, in a [CofferAnswer].

const _Operation := preload("operation.gd")
const _Reader := preload("reader.gd")
const _Section := preload("section.gd")
const _Writer := preload("writer.gd")


## An empty section of that type, or [code]null[/code] for a type that this version does not know.
static func create(type: int) -> _Section:
	match type:
		1:
			return ChallengeSection.new()
		2:
			return WelcomeSection.new()
		3:
			return CatalogSection.new()
		4:
			return CatalogPartSection.new()
		5:
			return AnswerSection.new()
		6:
			return SnapshotSection.new()
		7:
			return InventorySection.new()
		8:
			return ContainerSection.new()
		9:
			return PlaceholderSection.new()
		10:
			return ClosedSection.new()
		11:
			return EntrySection.new()
		12:
			return DetailSection.new()
		13:
			return RetaggedSection.new()
		14:
			return EventSection.new()
		15:
			return NewsSection.new()
		16:
			return FlagsSection.new()
		17:
			return StepSection.new()
		18:
			return RepeatedSection.new()
		19:
			return AskedSection.new()
		20:
			return TradeSection.new()
		21:
			return OfferedSection.new()
		22:
			return MailedSection.new()
		23:
			return LetterSection.new()
		24:
			return RecordSection.new()
		25:
			return MovedSection.new()
		26:
			return MoreSection.new()
		27:
			return FlowSection.new()
		28:
			return ChangesSection.new()
		29:
			return PatchSection.new()
		30:
			return BornSection.new()
		42:
			return UpdatePartSection.new()
		44:
			return ClockSection.new()
		47:
			return RolledSection.new()
		45:
			return OrderSection.new()
		49:
			return PermitSection.new()
		31:
			return GoodbyeSection.new()
		32:
			return LoginSection.new()
		33:
			return FetchSection.new()
		34:
			return JoinSection.new()
		35:
			return RequestSection.new()
		36:
			return GuardSection.new()
		37:
			return UploadSection.new()
		38:
			return DryRunSection.new()
		39:
			return KeySection.new()
		40:
			return NoteSection.new()
		41:
			return AllowSimilarSection.new()
		43:
			return WhySection.new()
		64:
			return ClickSection.new()
		65:
			return ShiftSection.new()
		66:
			return GatherSection.new()
		67:
			return DragSection.new()
		68:
			return MoveSection.new()
		69:
			return SortSection.new()
		70:
			return TakeAllSection.new()
		71:
			return DiscardSection.new()
		72:
			return CraftSection.new()
		73:
			return OpenSection.new()
		74:
			return CloseSection.new()
		75:
			return TurnSection.new()
		76:
			return UseSection.new()
		77:
			return CombineSection.new()
		78:
			return BeltSection.new()
		79:
			return UnbeltSection.new()
		80:
			return PressSection.new()
		81:
			return DropSection.new()
		82:
			return PickUpSection.new()
		83:
			return SelectSection.new()
		84:
			return HotbarSwapSection.new()
		85:
			return DepositSection.new()
		86:
			return BuySection.new()
		87:
			return SellSection.new()
		88:
			return TradeAskSection.new()
		89:
			return TradeOfferSection.new()
		90:
			return TradeAcceptSection.new()
		91:
			return TradeCancelSection.new()
		92:
			return MailSection.new()
		93:
			return ClaimSection.new()
		94:
			return CancelOrderSection.new()
		128:
			return AddSection.new()
		129:
			return RemoveSection.new()
		130:
			return CreateChestSection.new()
		131:
			return DestroyChestSection.new()
		132:
			return DestroyChestIntoSection.new()
		133:
			return AllowSection.new()
		134:
			return RevokeSection.new()
		135:
			return SetPublicSection.new()
		136:
			return SetSlotSection.new()
		137:
			return KickSection.new()
		138:
			return EraseSection.new()
		139:
			return SpendSection.new()
		140:
			return RetagSection.new()
		141:
			return SetLayoutSection.new()
		142:
			return ImportSection.new()
		143:
			return AllowBankSection.new()
		144:
			return RevokeBankSection.new()
		145:
			return MakePileSection.new()
		146:
			return ShowSection.new()
		147:
			return HideSection.new()
		148:
			return ConfirmSection.new()
		149:
			return ForgetSection.new()
		150:
			return BatchSection.new()
		151:
			return TransferSection.new()
		152:
			return ClearSection.new()
		153:
			return SpillSection.new()
		154:
			return CollectSection.new()
		155:
			return CraftInSection.new()
		156:
			return AllowFlagSection.new()
		157:
			return RevokeFlagSection.new()
		158:
			return TakeOverSection.new()
		159:
			return RestockSection.new()
		160:
			return MailNewSection.new()
		161:
			return MailFromSection.new()
		162:
			return UndoSection.new()
		163:
			return SetLossySection.new()
		164:
			return SetDataSection.new()
		165:
			return BindSection.new()
		166:
			return UnbindSection.new()
		167:
			return AssignChestSection.new()
		168:
			return RestoreSection.new()
		169:
			return MailAllSection.new()
		170:
			return RemoveAnySection.new()
		171:
			return RollSection.new()
		172:
			return RollPileSection.new()
		173:
			return RollLetterSection.new()
		175:
			return AllowGroupSection.new()
		176:
			return RevokeGroupSection.new()
		177:
			return JoinGroupSection.new()
		178:
			return LeaveGroupSection.new()
		180:
			return CancelOrderOfSection.new()
		184:
			return AdvanceSection.new()
		192:
			return SyncSection.new()
		193:
			return InspectSection.new()
		194:
			return SupplySection.new()
		195:
			return OnlineSection.new()
		196:
			return ReloadSection.new()
		197:
			return ListenSection.new()
		198:
			return FollowSection.new()
		199:
			return UnfollowSection.new()
		200:
			return ChestsSection.new()
		201:
			return RightsSection.new()
		202:
			return StocksSection.new()
		203:
			return LettersSection.new()
		204:
			return HistorySection.new()
		205:
			return FlowsSection.new()
		206:
			return RefreshSection.new()
		207:
			return RecountSection.new()
		208:
			return TraceSection.new()
		209:
			return PlayersSection.new()
		210:
			return MailingsSection.new()
		211:
			return GroupRightsSection.new()
	return null


## Kind 0 is a player, and 1 a chest.
class OwnerRecord:
	var kind: int
	var name: String

	func read(reader: _Reader) -> void:
		kind = reader.u8()
		name = reader.name()

	func write(writer: _Writer) -> void:
		writer.number("kind", kind, 1, 0, 1)
		writer.name("name", name, 1, 64)


## Kind 2 is a mailbox, and 3 an erased player, named by a number. The name is empty for none.
class PartyRecord:
	var kind: int
	var name: String

	func read(reader: _Reader) -> void:
		kind = reader.u8()
		name = reader.name()

	func write(writer: _Writer) -> void:
		writer.number("kind", kind, 1, 0, 255)
		writer.name("name", name, 0, 64)


## The inventory is 0 for one's own, and else a chest's handle.
class PlaceRecord:
	var inventory: int
	var container: String
	var slot: int

	func read(reader: _Reader) -> void:
		inventory = reader.u64()
		container = reader.name()
		slot = reader.u16()

	func write(writer: _Writer) -> void:
		writer.number("inventory", inventory, 8, 0, 9223372036854775807)
		writer.name("container", container, 0, 64)
		writer.number("slot", slot, 2, 0, 65534)


## Extent 0 is one stack: by serial or, if that is 0, by slot. 1 is the container, and 2 everything.
## Fields that the extent does not need are ignored.
class TargetRecord:
	var owner := OwnerRecord.new()
	var serial: int
	var container: String
	var slot: int
	var extent: int

	func read(reader: _Reader) -> void:
		owner.read(reader)
		serial = reader.u64()
		container = reader.name()
		slot = reader.u16()
		extent = reader.u8()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.number("serial", serial, 8, 0, 9223372036854775807)
		writer.name("container", container, 0, 64)
		writer.number("slot", slot, 2, 0, 65534)
		writer.number("extent", extent, 1, 0, 2)


class KeepRecord:
	var bound: bool
	var names: PackedStringArray

	func read(reader: _Reader) -> void:
		bound = reader.flag()
		for _i in reader.u16():
			names.append(reader.name())

	func write(writer: _Writer) -> void:
		writer.flag(bound)
		writer.number("entries of names", names.size(), 2, 0, 16)
		for each in names:
			writer.name("name", each, 1, 64)


## The item is its id.
class StackRecord:
	var slot: int
	var item: int
	var count: int

	func read(reader: _Reader) -> void:
		slot = reader.u16()
		item = reader.u32()
		count = reader.u32()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 2, 0, 65534)
		writer.number("item", item, 4, 0, 4294967295)
		writer.number("count", count, 4, 1, 2147483647)


class SerialRecord:
	var slot: int
	var serial: int

	func read(reader: _Reader) -> void:
		slot = reader.u16()
		serial = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 2, 0, 65534)
		writer.number("serial", serial, 8, 1, 9223372036854775807)


## A list goes by rising name, bytewise. In a request any order will do, but no name twice
## ([code]malformed[/code]).
class TagRecord:
	var name: String
	var value: int

	func read(reader: _Reader) -> void:
		name = reader.name()
		value = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("name", name, 1, 31)
		writer.number("value", value, 4, 1, 2147483647)


## An item's key, and a count.
class AmountRecord:
	var name: String
	var value: int

	func read(reader: _Reader) -> void:
		name = reader.name()
		value = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("name", name, 1, 64)
		writer.number("value", value, 4, 1, 2147483647)


class RecordIdRecord:
	var number: int
	var unix_ms: int

	func read(reader: _Reader) -> void:
		number = reader.u64()
		unix_ms = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("number", number, 8, 1, 9223372036854775807)
		writer.number("unix_ms", unix_ms, 8, 0, 9223372036854775807)


## Bit i of [code]belt[/code] stands for belt slot i.
class TraitsRecord:
	var slot: int
	var turned: bool
	var in_hand: bool
	var belt: int
	var tags: Array[TagRecord]
	var contents: PackedByteArray

	func read(reader: _Reader) -> void:
		slot = reader.u16()
		turned = reader.flag()
		in_hand = reader.flag()
		belt = reader.u16()
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		contents = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 2, 0, 65534)
		writer.flag(turned)
		writer.flag(in_hand)
		writer.number("belt", belt, 2, 0, 65535)
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		writer.bytes("contents", contents, 0, 268435456)


## For a stack that has data, which is JSON, or is bound to a name.
class IdentityRecord:
	var slot: int
	var data: PackedByteArray
	var bound_to: String

	func read(reader: _Reader) -> void:
		slot = reader.u16()
		data = reader.bytes()
		bound_to = reader.name()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 2, 0, 65534)
		writer.bytes("data", data, 0, 4096)
		writer.name("bound_to", bound_to, 0, 64)


class AgeRecord:
	var slot: int
	var slowing: int
	var time_ms: int

	func read(reader: _Reader) -> void:
		slot = reader.u16()
		slowing = reader.u16()
		time_ms = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 2, 0, 65534)
		writer.number("slowing", slowing, 2, 1, 65535)
		writer.number("time_ms", time_ms, 8, 0, 9007199254740991)


class MadeRecord:
	var item: String
	var serial: int

	func read(reader: _Reader) -> void:
		item = reader.name()
		serial = reader.u64()

	func write(writer: _Writer) -> void:
		writer.name("item", item, 1, 64)
		writer.number("serial", serial, 8, 1, 9223372036854775807)


## An offer of a trade or, if it [code]is_inside[/code], all of that item in one side's bags.
class GoodsRecord:
	var item: String
	var count: int
	var serial: int
	var is_received: bool
	var is_inside: bool

	func read(reader: _Reader) -> void:
		item = reader.name()
		count = reader.u64()
		serial = reader.u64()
		is_received = reader.flag()
		is_inside = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("item", item, 1, 64)
		writer.number("count", count, 8, 1, 9223372036854775807)
		writer.number("serial", serial, 8, 0, 9223372036854775807)
		writer.flag(is_received)
		writer.flag(is_inside)


class ChallengeSection:
	extends _Section
	const TYPE := 1
	var oldest_version: int
	var newest_version: int
	var nonce: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"challenge"

	func read(reader: _Reader) -> void:
		oldest_version = reader.u16()
		newest_version = reader.u16()
		nonce = reader.fixed(32)

	func write(writer: _Writer) -> void:
		writer.number("oldest_version", oldest_version, 2, 1, 65535)
		writer.number("newest_version", newest_version, 2, 1, 65535)
		writer.put_raw(nonce)


## [code]life_seconds[/code] is what is left of its life.
class WelcomeSection:
	extends _Section
	const TYPE := 2
	var session: PackedByteArray
	var life_seconds: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"welcome"

	func read(reader: _Reader) -> void:
		session = reader.fixed(16)
		life_seconds = reader.u32()

	func write(writer: _Writer) -> void:
		writer.put_raw(session)
		writer.number("life_seconds", life_seconds, 4, 0, 4294967295)


class CatalogSection:
	extends _Section
	const TYPE := 3
	var hash_: int
	var size: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"catalog"

	func read(reader: _Reader) -> void:
		hash_ = reader.u64()
		size = reader.u32()

	func write(writer: _Writer) -> void:
		writer.number("hash", hash_, 8, 0, 9223372036854775807)
		writer.number("size", size, 4, 1, 67108864)


## [code]bytes[/code] is gzip.
class CatalogPartSection:
	extends _Section
	const TYPE := 4
	var hash_: int
	var offset: int
	var bytes: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"catalog_part"

	func read(reader: _Reader) -> void:
		hash_ = reader.u64()
		offset = reader.u32()
		bytes = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.number("hash", hash_, 8, 0, 9223372036854775807)
		writer.number("offset", offset, 4, 0, 67108864)
		writer.bytes("bytes", bytes, 1, 268435456)


## What [code]value[/code] means depends on the operation.
class AnswerSection:
	extends _Section
	const TYPE := 5
	var sequence: int
	var reason: int
	var value: int
	var leftover: int
	var container: String
	var slot: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"answer"

	func read(reader: _Reader) -> void:
		sequence = reader.u64()
		reason = reader.reason()
		value = reader.u64()
		leftover = reader.u32()
		container = reader.name()
		slot = reader.u16()

	func write(writer: _Writer) -> void:
		writer.number("sequence", sequence, 8, 1, 9223372036854775807)
		writer.reason(reason)
		writer.number("value", value, 8, 0, 9223372036854775807)
		writer.number("leftover", leftover, 4, 0, 2147483647)
		writer.name("container", container, 0, 64)
		writer.number("slot", slot, 2, 0, 65534)


class SnapshotSection:
	extends _Section
	const TYPE := 6
	var cause: int
	var last_sequence: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"snapshot"

	func read(reader: _Reader) -> void:
		cause = reader.u8()
		last_sequence = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("cause", cause, 1, 0, 255)
		writer.number("last_sequence", last_sequence, 8, 0, 9223372036854775807)


## The handle is 0 for one's own. The layout is empty for a chest without one. [code]selected[/code]
## is a hotbar slot. [code]own_name[/code] is a player's account, or a chest's mark.
class InventorySection:
	extends _Section
	const TYPE := 7
	var handle: int
	var owner := OwnerRecord.new()
	var revision: int
	var layout: String
	var watched: bool
	var followed: bool
	var selected: int
	var own_name: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"inventory"

	func read(reader: _Reader) -> void:
		handle = reader.u64()
		owner.read(reader)
		revision = reader.u64()
		layout = reader.name()
		watched = reader.flag()
		followed = reader.flag()
		selected = reader.u8()
		if reader.is_done():
			return
		own_name = reader.name()

	func write(writer: _Writer) -> void:
		writer.number("handle", handle, 8, 0, 9223372036854775807)
		owner.write(writer)
		writer.number("revision", revision, 8, 0, 9223372036854775807)
		writer.name("layout", layout, 0, 64)
		writer.flag(watched)
		writer.flag(followed)
		writer.number("selected", selected, 1, 0, 15)
		if not (own_name):
			return
		writer.name("own_name", own_name, 0, 64)


class ContainerSection:
	extends _Section
	const TYPE := 8
	var key: String
	var capacity: int
	var stacks: Array[StackRecord]
	var serials: Array[SerialRecord]
	var traits: Array[TraitsRecord]
	var locked: bool
	var identities: Array[IdentityRecord]
	var ages: Array[AgeRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"container"

	func read(reader: _Reader) -> void:
		key = reader.name()
		capacity = reader.u16()
		for _i in reader.u16():
			stacks.append(StackRecord.new())
			stacks[-1].read(reader)
		for _i in reader.u16():
			serials.append(SerialRecord.new())
			serials[-1].read(reader)
		for _i in reader.u16():
			traits.append(TraitsRecord.new())
			traits[-1].read(reader)
		locked = reader.flag()
		if reader.is_done():
			return
		for _i in reader.u16():
			identities.append(IdentityRecord.new())
			identities[-1].read(reader)
		if reader.is_done():
			return
		for _i in reader.u16():
			ages.append(AgeRecord.new())
			ages[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.name("key", key, 1, 64)
		writer.number("capacity", capacity, 2, 0, 4096)
		writer.number("entries of stacks", stacks.size(), 2, 0, 65535)
		for each in stacks:
			each.write(writer)
		writer.number("entries of serials", serials.size(), 2, 0, 65535)
		for each in serials:
			each.write(writer)
		writer.number("entries of traits", traits.size(), 2, 0, 65535)
		for each in traits:
			each.write(writer)
		writer.flag(locked)
		if not (identities or ages):
			return
		writer.number("entries of identities", identities.size(), 2, 0, 65535)
		for each in identities:
			each.write(writer)
		if not (ages):
			return
		writer.number("entries of ages", ages.size(), 2, 0, 65535)
		for each in ages:
			each.write(writer)


## [code]bound[/code] is as the item last had it.
class PlaceholderSection:
	extends _Section
	const TYPE := 9
	var item: int
	var key: String
	var bound: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"placeholder"

	func read(reader: _Reader) -> void:
		item = reader.u32()
		key = reader.name()
		if reader.is_done():
			return
		bound = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("item", item, 4, 2147483648, 4294967295)
		writer.name("key", key, 1, 64)
		if not (bound):
			return
		writer.flag(bound)


class ClosedSection:
	extends _Section
	const TYPE := 10
	var handle: int
	var reason: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"closed"

	func read(reader: _Reader) -> void:
		handle = reader.u64()
		reason = reader.reason()

	func write(writer: _Writer) -> void:
		writer.number("handle", handle, 8, 1, 9223372036854775807)
		writer.reason(reason)


## [code]seconds[/code] is the time left, rounded up and at least 1, or 0 for no end.
## [code]value[/code] is a stock, whose [code]seconds[/code] are those until its next restock. The
## later fields are a right's, as in [code]allow[/code].
class EntrySection:
	extends _Section
	const TYPE := 11
	var name: String
	var seconds: int
	var is_public: bool
	var with_session: bool
	var value: int
	var verbs: int
	var container: String
	var quota: int
	var period: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"entry"

	func read(reader: _Reader) -> void:
		name = reader.name()
		seconds = reader.u32()
		is_public = reader.flag()
		with_session = reader.flag()
		value = reader.u64()
		if reader.is_done():
			return
		verbs = reader.u8()
		if reader.is_done():
			return
		container = reader.name()
		if reader.is_done():
			return
		quota = reader.u32()
		if reader.is_done():
			return
		period = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("name", name, 1, 64)
		writer.number("seconds", seconds, 4, 0, 4294967295)
		writer.flag(is_public)
		writer.flag(with_session)
		writer.number("value", value, 8, 0, 9223372036854775807)
		if not (verbs or container or quota or period):
			return
		writer.number("verbs", verbs, 1, 0, 255)
		if not (container or quota or period):
			return
		writer.name("container", container, 0, 64)
		if not (quota or period):
			return
		writer.number("quota", quota, 4, 0, 2147483647)
		if not (period):
			return
		writer.number("period", period, 4, 0, 2147483647)


## More about a refusal, for a person.
class DetailSection:
	extends _Section
	const TYPE := 12
	var text: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"detail"

	func read(reader: _Reader) -> void:
		text = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.bytes("text", text, 0, 16384)


class RetaggedSection:
	extends _Section
	const TYPE := 13
	var item: String
	var serial: int
	var tag: String
	var value: int
	var broke: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"retagged"

	func read(reader: _Reader) -> void:
		item = reader.name()
		serial = reader.u64()
		tag = reader.name()
		value = reader.u32()
		broke = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("item", item, 1, 64)
		writer.number("serial", serial, 8, 0, 9223372036854775807)
		writer.name("tag", tag, 1, 31)
		writer.number("value", value, 4, 0, 2147483647)
		writer.flag(broke)


## Kinds: 0 used, 1 dropped, 2 expired, 3 emptied, 4 crafted, 5 noted, 6 lost, 7 bought, 8 sold, 9
## traded, 10 rolled. [code]table[/code] and [code]rolled[/code] are a roll's, whose
## [code]count[/code] is its times. [code]data[/code] is the item's, as JSON, or empty.
## [code]bytes[/code] is the aim or the note. [code]made[/code] is a craft's. [code]price[/code] is
## of one unit. [code]goods[/code] are what the player gave the [code]partner[/code], and then what
## they received.
class EventSection:
	extends _Section
	const TYPE := 14
	var number: int
	var kind: int
	var player: String
	var chest: String
	var item: String
	var count: int
	var serial: int
	var tags: Array[TagRecord]
	var data: PackedByteArray
	var container: String
	var slot: int
	var recipe: String
	var bytes: PackedByteArray
	var stack_data: PackedByteArray
	var bound_to: String
	var made: Array[MadeRecord]
	var table: String
	var rolled: Array[AmountRecord]
	var shop: String
	var price: Array[AmountRecord]
	var partner: String
	var goods: Array[GoodsRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"event"

	func read(reader: _Reader) -> void:
		number = reader.u64()
		kind = reader.u8()
		player = reader.name()
		chest = reader.name()
		item = reader.name()
		count = reader.u32()
		serial = reader.u64()
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		data = reader.bytes()
		container = reader.name()
		slot = reader.u16()
		recipe = reader.name()
		bytes = reader.bytes()
		if reader.is_done():
			return
		stack_data = reader.bytes()
		if reader.is_done():
			return
		bound_to = reader.name()
		if reader.is_done():
			return
		for _i in reader.u16():
			made.append(MadeRecord.new())
			made[-1].read(reader)
		if reader.is_done():
			return
		table = reader.name()
		if reader.is_done():
			return
		for _i in reader.u16():
			rolled.append(AmountRecord.new())
			rolled[-1].read(reader)
		if reader.is_done():
			return
		shop = reader.name()
		if reader.is_done():
			return
		for _i in reader.u16():
			price.append(AmountRecord.new())
			price[-1].read(reader)
		if reader.is_done():
			return
		partner = reader.name()
		if reader.is_done():
			return
		for _i in reader.u16():
			goods.append(GoodsRecord.new())
			goods[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.number("number", number, 8, 1, 9223372036854775807)
		writer.number("kind", kind, 1, 0, 255)
		writer.name("player", player, 0, 64)
		writer.name("chest", chest, 0, 64)
		writer.name("item", item, 0, 64)
		writer.number("count", count, 4, 0, 2147483647)
		writer.number("serial", serial, 8, 0, 9223372036854775807)
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		writer.bytes("data", data, 0, 16384)
		writer.name("container", container, 0, 64)
		writer.number("slot", slot, 2, 0, 65534)
		writer.name("recipe", recipe, 0, 64)
		writer.bytes("bytes", bytes, 0, 4096)
		if not (stack_data or bound_to or made or table or rolled or shop or price or partner or goods):
			return
		writer.bytes("stack_data", stack_data, 0, 4096)
		if not (bound_to or made or table or rolled or shop or price or partner or goods):
			return
		writer.name("bound_to", bound_to, 0, 64)
		if not (made or table or rolled or shop or price or partner or goods):
			return
		writer.number("entries of made", made.size(), 2, 0, 8192)
		for each in made:
			each.write(writer)
		if not (table or rolled or shop or price or partner or goods):
			return
		writer.name("table", table, 0, 64)
		if not (rolled or shop or price or partner or goods):
			return
		writer.number("entries of rolled", rolled.size(), 2, 0, 1024)
		for each in rolled:
			each.write(writer)
		if not (shop or price or partner or goods):
			return
		writer.name("shop", shop, 0, 64)
		if not (price or partner or goods):
			return
		writer.number("entries of price", price.size(), 2, 0, 64)
		for each in price:
			each.write(writer)
		if not (partner or goods):
			return
		writer.name("partner", partner, 0, 64)
		if not (goods):
			return
		writer.number("entries of goods", goods.size(), 2, 0, 32768)
		for each in goods:
			each.write(writer)


## Kinds: 0 arrived, 1 left, 2 opened, 3 closed.
class NewsSection:
	extends _Section
	const TYPE := 15
	var kind: int
	var player: String
	var chest: String
	var reason: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"news"

	func read(reader: _Reader) -> void:
		kind = reader.u8()
		player = reader.name()
		chest = reader.name()
		reason = reader.reason()

	func write(writer: _Writer) -> void:
		writer.number("kind", kind, 1, 0, 255)
		writer.name("player", player, 1, 64)
		writer.name("chest", chest, 0, 64)
		writer.reason(reason)


## All the flags that the player holds, in any order. It comes when they change, and with a join if
## there are any; a join without it means none.
class FlagsSection:
	extends _Section
	const TYPE := 16
	var names: PackedStringArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"flags"

	func read(reader: _Reader) -> void:
		for _i in reader.u16():
			names.append(reader.name())

	func write(writer: _Writer) -> void:
		writer.number("entries of names", names.size(), 2, 0, 4096)
		for each in names:
			writer.name("name", each, 1, 64)


## What one step of a batch answers.
class StepSection:
	extends _Section
	const TYPE := 17
	var value: int
	var leftover: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"step"

	func read(reader: _Reader) -> void:
		value = reader.u64()
		leftover = reader.u32()

	func write(writer: _Writer) -> void:
		writer.number("value", value, 8, 0, 9223372036854775807)
		writer.number("leftover", leftover, 4, 0, 2147483647)


## This was the first answer under that key.
class RepeatedSection:
	extends _Section
	const TYPE := 18

	func _init() -> void:
		section_type = TYPE
		section_name = &"repeated"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


## That player wants to trade.
class AskedSection:
	extends _Section
	const TYPE := 19
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"asked"

	func read(reader: _Reader) -> void:
		player = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)


## It replaces all that the client knew of the trade. [code]closed[/code] ends it, with
## [code]ok[/code], [code]cancelled[/code], [code]stale_catalog[/code] or the partner's
## [code]connection_lost[/code], and so does a lost link.
class TradeSection:
	extends _Section
	const TYPE := 20
	var handle: int
	var revision: int
	var partner: String
	var has_accepted: bool
	var partner_has_accepted: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"trade"

	func read(reader: _Reader) -> void:
		handle = reader.u64()
		revision = reader.u64()
		partner = reader.name()
		has_accepted = reader.flag()
		partner_has_accepted = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("handle", handle, 8, 1, 9223372036854775807)
		writer.number("revision", revision, 8, 0, 9223372036854775807)
		writer.name("partner", partner, 1, 64)
		writer.flag(has_accepted)
		writer.flag(partner_has_accepted)


class OfferedSection:
	extends _Section
	const TYPE := 21
	var container: String
	var slot: int
	var stack: PackedByteArray
	var ages: Array[AgeRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"offered"

	func read(reader: _Reader) -> void:
		container = reader.name()
		slot = reader.u16()
		stack = reader.bytes()
		if reader.is_done():
			return
		for _i in reader.u16():
			ages.append(AgeRecord.new())
			ages[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.name("container", container, 0, 64)
		writer.number("slot", slot, 2, 0, 65534)
		writer.bytes("stack", stack, 1, 268435456)
		if not (ages):
			return
		writer.number("entries of ages", ages.size(), 2, 0, 65535)
		for each in ages:
			each.write(writer)


## A letter has come.
class MailedSection:
	extends _Section
	const TYPE := 22
	var sender: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"mailed"

	func read(reader: _Reader) -> void:
		sender = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("sender", sender, 0, 64)


## The sender is empty for the game, and for a letter that has returned. [code]seconds[/code] is as
## in [code]entry[/code].
class LetterSection:
	extends _Section
	const TYPE := 23
	var number: int
	var unix_ms: int
	var sender: String
	var text: PackedByteArray
	var seconds: int
	var is_returned: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"letter"

	func read(reader: _Reader) -> void:
		number = reader.u64()
		unix_ms = reader.u64()
		sender = reader.name()
		text = reader.bytes()
		if reader.is_done():
			return
		seconds = reader.u32()
		if reader.is_done():
			return
		is_returned = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("number", number, 8, 1, 9223372036854775807)
		writer.number("unix_ms", unix_ms, 8, 0, 9223372036854775807)
		writer.name("sender", sender, 0, 64)
		writer.bytes("text", text, 0, 256)
		if not (seconds or is_returned):
			return
		writer.number("seconds", seconds, 4, 0, 4294967295)
		if not (is_returned):
			return
		writer.flag(is_returned)


## Up to 16,384 of its moves follow it, and up to 16 MiB. Unless it [code]is_detailed[/code], it is
## the first release's, whose moves say nothing of tags. [code]by_support[/code] comes with
## [code]by_game[/code]. A request that says why is recorded even if it moves nothing, and
## [code]about[/code] is then whom it named.
class RecordSection:
	extends _Section
	const TYPE := 24
	var number: int
	var unix_ms: int
	var by: String
	var by_game: bool
	var cause: String
	var key: String
	var undone_by: int
	var world: String
	var is_detailed: bool
	var by_support: bool
	var why: PackedByteArray
	var about := PartyRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"record"

	func read(reader: _Reader) -> void:
		number = reader.u64()
		unix_ms = reader.u64()
		by = reader.name()
		by_game = reader.flag()
		cause = reader.name()
		key = reader.name()
		undone_by = reader.u64()
		world = reader.name()
		if reader.is_done():
			return
		is_detailed = reader.flag()
		if reader.is_done():
			return
		by_support = reader.flag()
		if reader.is_done():
			return
		why = reader.bytes()
		if reader.is_done():
			return
		about.read(reader)

	func write(writer: _Writer) -> void:
		writer.number("number", number, 8, 0, 9223372036854775807)
		writer.number("unix_ms", unix_ms, 8, 0, 9223372036854775807)
		writer.name("by", by, 0, 64)
		writer.flag(by_game)
		writer.name("cause", cause, 1, 64)
		writer.name("key", key, 0, 64)
		writer.number("undone_by", undone_by, 8, 0, 9223372036854775807)
		writer.name("world", world, 0, 64)
		if not (is_detailed or by_support or why or about.kind or about.name):
			return
		writer.flag(is_detailed)
		if not (by_support or why or about.kind or about.name):
			return
		writer.flag(by_support)
		if not (why or about.kind or about.name):
			return
		writer.bytes("why", why, 0, 1024)
		if not (about.kind or about.name):
			return
		about.write(writer)


class MovedSection:
	extends _Section
	const TYPE := 25
	var from := PartyRecord.new()
	var to := PartyRecord.new()
	var item: String
	var serial: int
	var count: int
	var naming: int
	var tags: Array[TagRecord]
	var data: PackedByteArray
	var bound_to: String
	var changed: int
	var was_serial: int
	var was_tags: Array[TagRecord]
	var was_data: PackedByteArray
	var was_bound_to: String
	var bag: PackedByteArray
	var slowing: int
	var time_ms: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"moved"

	func read(reader: _Reader) -> void:
		from.read(reader)
		to.read(reader)
		item = reader.name()
		serial = reader.u64()
		count = reader.u64()
		if reader.is_done():
			return
		naming = reader.u8()
		if reader.is_done():
			return
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		if reader.is_done():
			return
		data = reader.bytes()
		if reader.is_done():
			return
		bound_to = reader.name()
		if reader.is_done():
			return
		changed = reader.u8()
		if reader.is_done():
			return
		was_serial = reader.u64()
		if reader.is_done():
			return
		for _i in reader.u16():
			was_tags.append(TagRecord.new())
			was_tags[-1].read(reader)
		if reader.is_done():
			return
		was_data = reader.bytes()
		if reader.is_done():
			return
		was_bound_to = reader.name()
		if reader.is_done():
			return
		bag = reader.bytes()
		if reader.is_done():
			return
		slowing = reader.u16()
		if reader.is_done():
			return
		time_ms = reader.u64()

	func write(writer: _Writer) -> void:
		from.write(writer)
		to.write(writer)
		writer.name("item", item, 1, 64)
		writer.number("serial", serial, 8, 0, 9223372036854775807)
		writer.number("count", count, 8, 1, 9223372036854775807)
		if not (naming or tags or data or bound_to or changed or was_serial or was_tags or was_data
				or was_bound_to or bag or slowing or time_ms):
			return
		writer.number("naming", naming, 1, 0, 2)
		if not (tags or data or bound_to or changed or was_serial or was_tags or was_data or was_bound_to
				or bag or slowing or time_ms):
			return
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		if not (data or bound_to or changed or was_serial or was_tags or was_data or was_bound_to or bag
				or slowing or time_ms):
			return
		writer.bytes("data", data, 0, 4096)
		if not (bound_to or changed or was_serial or was_tags or was_data or was_bound_to or bag
				or slowing or time_ms):
			return
		writer.name("bound_to", bound_to, 0, 64)
		if not (changed or was_serial or was_tags or was_data or was_bound_to or bag or slowing or time_ms):
			return
		writer.number("changed", changed, 1, 0, 255)
		if not (was_serial or was_tags or was_data or was_bound_to or bag or slowing or time_ms):
			return
		writer.number("was_serial", was_serial, 8, 0, 9223372036854775807)
		if not (was_tags or was_data or was_bound_to or bag or slowing or time_ms):
			return
		writer.number("entries of was_tags", was_tags.size(), 2, 0, 32)
		for each in was_tags:
			each.write(writer)
		if not (was_data or was_bound_to or bag or slowing or time_ms):
			return
		writer.bytes("was_data", was_data, 0, 4096)
		if not (was_bound_to or bag or slowing or time_ms):
			return
		writer.name("was_bound_to", was_bound_to, 0, 64)
		if not (bag or slowing or time_ms):
			return
		writer.bytes("bag", bag, 0, 268435456)
		if not (slowing or time_ms):
			return
		writer.number("slowing", slowing, 2, 0, 65535)
		if not (time_ms):
			return
		writer.number("time_ms", time_ms, 8, 0, 9007199254740991)


## Ask again with these two.
class MoreSection:
	extends _Section
	const TYPE := 26
	var since_ms: int
	var after: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"more"

	func read(reader: _Reader) -> void:
		since_ms = reader.u64()
		after = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("since_ms", since_ms, 8, 0, 9223372036854775807)
		writer.number("after", after, 8, 0, 9223372036854775807)


class FlowSection:
	extends _Section
	const TYPE := 27
	var item: String
	var cause: String
	var made: int
	var destroyed: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"flow"

	func read(reader: _Reader) -> void:
		item = reader.name()
		cause = reader.name()
		made = reader.u64()
		destroyed = reader.u64()

	func write(writer: _Writer) -> void:
		writer.name("item", item, 1, 64)
		writer.name("cause", cause, 1, 64)
		writer.number("made", made, 8, 0, 9223372036854775807)
		writer.number("destroyed", destroyed, 8, 0, 9223372036854775807)


## [code]base[/code] is the revision that it applies to.
class ChangesSection:
	extends _Section
	const TYPE := 28
	var handle: int
	var base: int
	var revision: int
	var selected: int
	var own_name: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"changes"

	func read(reader: _Reader) -> void:
		handle = reader.u64()
		base = reader.u64()
		revision = reader.u64()
		selected = reader.u8()
		if reader.is_done():
			return
		own_name = reader.name()

	func write(writer: _Writer) -> void:
		writer.number("handle", handle, 8, 0, 9223372036854775807)
		writer.number("base", base, 8, 0, 9223372036854775807)
		writer.number("revision", revision, 8, 0, 9223372036854775807)
		writer.number("selected", selected, 1, 0, 15)
		if not (own_name):
			return
		writer.name("own_name", own_name, 0, 64)


class PatchSection:
	extends _Section
	const TYPE := 29
	var key: String
	var emptied: PackedInt64Array
	var stacks: Array[StackRecord]
	var serials: Array[SerialRecord]
	var traits: Array[TraitsRecord]
	var checksum: int
	var identities: Array[IdentityRecord]
	var ages: Array[AgeRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"patch"

	func read(reader: _Reader) -> void:
		key = reader.name()
		for _i in reader.u16():
			emptied.append(reader.u16())
		for _i in reader.u16():
			stacks.append(StackRecord.new())
			stacks[-1].read(reader)
		for _i in reader.u16():
			serials.append(SerialRecord.new())
			serials[-1].read(reader)
		for _i in reader.u16():
			traits.append(TraitsRecord.new())
			traits[-1].read(reader)
		checksum = reader.u32()
		if reader.is_done():
			return
		for _i in reader.u16():
			identities.append(IdentityRecord.new())
			identities[-1].read(reader)
		if reader.is_done():
			return
		for _i in reader.u16():
			ages.append(AgeRecord.new())
			ages[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.name("key", key, 1, 64)
		writer.number("entries of emptied", emptied.size(), 2, 0, 65535)
		for each in emptied:
			writer.number("slot", each, 2, 0, 65534)
		writer.number("entries of stacks", stacks.size(), 2, 0, 65535)
		for each in stacks:
			each.write(writer)
		writer.number("entries of serials", serials.size(), 2, 0, 65535)
		for each in serials:
			each.write(writer)
		writer.number("entries of traits", traits.size(), 2, 0, 65535)
		for each in traits:
			each.write(writer)
		writer.number("checksum", checksum, 4, 0, 4294967295)
		if not (identities or ages):
			return
		writer.number("entries of identities", identities.size(), 2, 0, 65535)
		for each in identities:
			each.write(writer)
		if not (ages):
			return
		writer.number("entries of ages", ages.size(), 2, 0, 65535)
		for each in ages:
			each.write(writer)


## The request made this player.
class BornSection:
	extends _Section
	const TYPE := 30
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"born"

	func read(reader: _Reader) -> void:
		player = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)


class UpdatePartSection:
	extends _Section
	const TYPE := 42
	var last: bool
	var bytes: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"update_part"

	func read(reader: _Reader) -> void:
		last = reader.flag()
		bytes = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.flag(last)
		writer.bytes("bytes", bytes, 1, 262000)


class ClockSection:
	extends _Section
	const TYPE := 44
	var now_ms: int
	var paused: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"clock"

	func read(reader: _Reader) -> void:
		now_ms = reader.u64()
		paused = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("now_ms", now_ms, 8, 0, 4611686018427387903)
		writer.flag(paused)


## What a request of the game's has rolled, in the order in which the items first dropped.
class RolledSection:
	extends _Section
	const TYPE := 47
	var items: Array[AmountRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"rolled"

	func read(reader: _Reader) -> void:
		for _i in reader.u16():
			items.append(AmountRecord.new())
			items[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.number("entries of items", items.size(), 2, 0, 1024)
		for each in items:
			each.write(writer)


class OrderSection:
	extends _Section
	const TYPE := 45
	var number: int
	var recipe: String
	var times: int
	var begins_ms: int
	var ends_ms: int
	var waiting: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"order"

	func read(reader: _Reader) -> void:
		number = reader.u64()
		recipe = reader.name()
		times = reader.u32()
		begins_ms = reader.u64()
		ends_ms = reader.u64()
		waiting = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("number", number, 8, 0, 9223372036854775807)
		writer.name("recipe", recipe, 0, 64)
		writer.number("times", times, 4, 0, 2147483647)
		writer.number("begins_ms", begins_ms, 8, 0, 4611686018427387903)
		writer.number("ends_ms", ends_ms, 8, 0, 4611686018427387903)
		writer.flag(waiting)


class PermitSection:
	extends _Section
	const TYPE := 49
	var handle: int
	var container: String
	var verbs: int
	var quota: int
	var period: int
	var left: int
	var until_ms: int
	var shared: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"permit"

	func read(reader: _Reader) -> void:
		handle = reader.u64()
		container = reader.name()
		verbs = reader.u8()
		quota = reader.u32()
		period = reader.u32()
		left = reader.u32()
		until_ms = reader.u64()
		shared = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("handle", handle, 8, 1, 9223372036854775807)
		writer.name("container", container, 0, 64)
		writer.number("verbs", verbs, 1, 0, 255)
		writer.number("quota", quota, 4, 0, 2147483647)
		writer.number("period", period, 4, 0, 2147483647)
		writer.number("left", left, 4, 0, 2147483647)
		writer.number("until_ms", until_ms, 8, 0, 9223372036854775807)
		writer.flag(shared)


class GoodbyeSection:
	extends _Section
	const TYPE := 31
	var reason: int
	var final: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"goodbye"

	func read(reader: _Reader) -> void:
		reason = reader.reason()
		final = reader.flag()

	func write(writer: _Writer) -> void:
		writer.reason(reason)
		writer.flag(final)


## The nonce is fresh and random. The session is zeros for a new one.
class LoginSection:
	extends _Section
	const TYPE := 32
	var version: int
	var nonce: PackedByteArray
	var session: PackedByteArray
	var claims: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"login"

	func read(reader: _Reader) -> void:
		version = reader.u16()
		nonce = reader.fixed(32)
		session = reader.fixed(16)
		claims = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.number("version", version, 2, 0, 65535)
		writer.put_raw(nonce)
		writer.put_raw(session)
		writer.bytes("claims", claims, 1, 4096)


class FetchSection:
	extends _Section
	const TYPE := 33
	var hash_: int
	var offset: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"fetch"

	func read(reader: _Reader) -> void:
		hash_ = reader.u64()
		offset = reader.u32()

	func write(writer: _Writer) -> void:
		writer.number("hash", hash_, 8, 0, 9223372036854775807)
		writer.number("offset", offset, 4, 0, 67108864)


class JoinSection:
	extends _Section
	const TYPE := 34
	var catalog: int
	var merges: bool
	var changes_only: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"join"

	func read(reader: _Reader) -> void:
		catalog = reader.u64()
		merges = reader.flag()
		changes_only = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("catalog", catalog, 8, 0, 9223372036854775807)
		writer.flag(merges)
		writer.flag(changes_only)


class RequestSection:
	extends _Section
	const TYPE := 35
	var sequence: int
	var floor_: int
	var catalog: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"request"

	func read(reader: _Reader) -> void:
		sequence = reader.u64()
		floor_ = reader.u64()
		catalog = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("sequence", sequence, 8, 1, 9223372036854775807)
		writer.number("floor", floor_, 8, 0, 9223372036854775807)
		writer.number("catalog", catalog, 8, 0, 9223372036854775807)


class GuardSection:
	extends _Section
	const TYPE := 36
	var inventory: int
	var revision: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"guard"

	func read(reader: _Reader) -> void:
		inventory = reader.u64()
		revision = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("inventory", inventory, 8, 0, 9223372036854775807)
		writer.number("revision", revision, 8, 0, 9223372036854775807)


## A part of an import's text.
class UploadSection:
	extends _Section
	const TYPE := 37
	var offset: int
	var bytes: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"upload"

	func read(reader: _Reader) -> void:
		offset = reader.u32()
		bytes = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.number("offset", offset, 4, 0, 16777216)
		writer.bytes("bytes", bytes, 1, 16000)


class DryRunSection:
	extends _Section
	const TYPE := 38

	func _init() -> void:
		section_type = TYPE
		section_name = &"dry_run"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


class KeySection:
	extends _Section
	const TYPE := 39
	var name: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"key"

	func read(reader: _Reader) -> void:
		name = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("name", name, 1, 64)


class NoteSection:
	extends _Section
	const TYPE := 40
	var bytes: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"note"

	func read(reader: _Reader) -> void:
		bytes = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.bytes("bytes", bytes, 1, 4096)


class AllowSimilarSection:
	extends _Section
	const TYPE := 41

	func _init() -> void:
		section_type = TYPE
		section_name = &"allow_similar"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


## The reason for a request, for the ledger. It is UTF-8 without control characters.
class WhySection:
	extends _Section
	const TYPE := 43
	var text: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"why"

	func read(reader: _Reader) -> void:
		text = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.bytes("text", text, 1, 1024)


class ClickSection:
	extends _Operation
	const TYPE := 64
	var place := PlaceRecord.new()
	var right: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"click"

	func read(reader: _Reader) -> void:
		place.read(reader)
		right = reader.flag()

	func write(writer: _Writer) -> void:
		place.write(writer)
		writer.flag(right)


class ShiftSection:
	extends _Operation
	const TYPE := 65
	var place := PlaceRecord.new()
	var chest: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"shift"

	func read(reader: _Reader) -> void:
		place.read(reader)
		chest = reader.u64()

	func write(writer: _Writer) -> void:
		place.write(writer)
		writer.number("chest", chest, 8, 0, 9223372036854775807)


class GatherSection:
	extends _Operation
	const TYPE := 66
	var place := PlaceRecord.new()
	var chest: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"gather"

	func read(reader: _Reader) -> void:
		place.read(reader)
		chest = reader.u64()

	func write(writer: _Writer) -> void:
		place.write(writer)
		writer.number("chest", chest, 8, 0, 9223372036854775807)


class DragSection:
	extends _Operation
	const TYPE := 67
	var one_each: bool
	var places: Array[PlaceRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"drag"

	func read(reader: _Reader) -> void:
		one_each = reader.flag()
		for _i in reader.u16():
			places.append(PlaceRecord.new())
			places[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.flag(one_each)
		writer.number("entries of places", places.size(), 2, 1, 128)
		for each in places:
			each.write(writer)


class MoveSection:
	extends _Operation
	const TYPE := 68
	var from := PlaceRecord.new()
	var to := PlaceRecord.new()
	var count: int
	var up_to: bool
	var turn: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"move"

	func read(reader: _Reader) -> void:
		from.read(reader)
		to.read(reader)
		count = reader.u32()
		up_to = reader.flag()
		turn = reader.flag()

	func write(writer: _Writer) -> void:
		from.write(writer)
		to.write(writer)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(up_to)
		writer.flag(turn)


class SortSection:
	extends _Operation
	const TYPE := 69
	var inventory: int
	var container: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"sort"

	func read(reader: _Reader) -> void:
		inventory = reader.u64()
		container = reader.name()

	func write(writer: _Writer) -> void:
		writer.number("inventory", inventory, 8, 0, 9223372036854775807)
		writer.name("container", container, 0, 64)


class TakeAllSection:
	extends _Operation
	const TYPE := 70
	var chest: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"take_all"

	func read(reader: _Reader) -> void:
		chest = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("chest", chest, 8, 1, 9223372036854775807)


class DiscardSection:
	extends _Operation
	const TYPE := 71
	var place := PlaceRecord.new()
	var count: int
	var up_to: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"discard"

	func read(reader: _Reader) -> void:
		place.read(reader)
		count = reader.u32()
		up_to = reader.flag()

	func write(writer: _Writer) -> void:
		place.write(writer)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(up_to)


class CraftSection:
	extends _Operation
	const TYPE := 72
	var recipe: int
	var times: int
	var up_to: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"craft"

	func read(reader: _Reader) -> void:
		recipe = reader.u32()
		times = reader.u32()
		up_to = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("recipe", recipe, 4, 0, 2147483647)
		writer.number("times", times, 4, 1, 2147483647)
		writer.flag(up_to)


class OpenSection:
	extends _Operation
	const TYPE := 73
	var chest: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"open"

	func read(reader: _Reader) -> void:
		chest = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)


class CloseSection:
	extends _Operation
	const TYPE := 74
	var chest: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"close"

	func read(reader: _Reader) -> void:
		chest = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("chest", chest, 8, 1, 9223372036854775807)


class TurnSection:
	extends _Operation
	const TYPE := 75
	var place := PlaceRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"turn"

	func read(reader: _Reader) -> void:
		place.read(reader)

	func write(writer: _Writer) -> void:
		place.write(writer)


class UseSection:
	extends _Operation
	const TYPE := 76
	var place := PlaceRecord.new()
	var aim: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"use"

	func read(reader: _Reader) -> void:
		place.read(reader)
		aim = reader.bytes()

	func write(writer: _Writer) -> void:
		place.write(writer)
		writer.bytes("aim", aim, 0, 256)


class CombineSection:
	extends _Operation
	const TYPE := 77
	var applied := PlaceRecord.new()
	var to := PlaceRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"combine"

	func read(reader: _Reader) -> void:
		applied.read(reader)
		to.read(reader)

	func write(writer: _Writer) -> void:
		applied.write(writer)
		to.write(writer)


class BeltSection:
	extends _Operation
	const TYPE := 78
	var slot: int
	var place := PlaceRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"belt"

	func read(reader: _Reader) -> void:
		slot = reader.u8()
		place.read(reader)

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 1, 0, 15)
		place.write(writer)


class UnbeltSection:
	extends _Operation
	const TYPE := 79
	var slot: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"unbelt"

	func read(reader: _Reader) -> void:
		slot = reader.u8()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 1, 0, 15)


class PressSection:
	extends _Operation
	const TYPE := 80
	var slot: int
	var aim: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"press"

	func read(reader: _Reader) -> void:
		slot = reader.u8()
		aim = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 1, 0, 15)
		writer.bytes("aim", aim, 0, 256)


class DropSection:
	extends _Operation
	const TYPE := 81
	var place := PlaceRecord.new()
	var count: int
	var up_to: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"drop"

	func read(reader: _Reader) -> void:
		place.read(reader)
		count = reader.u32()
		up_to = reader.flag()

	func write(writer: _Writer) -> void:
		place.write(writer)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(up_to)


class PickUpSection:
	extends _Operation
	const TYPE := 82
	var pile: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"pick_up"

	func read(reader: _Reader) -> void:
		pile = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("pile", pile, 1, 64)


class SelectSection:
	extends _Operation
	const TYPE := 83
	var slot: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"select"

	func read(reader: _Reader) -> void:
		slot = reader.u8()

	func write(writer: _Writer) -> void:
		writer.number("slot", slot, 1, 0, 15)


class HotbarSwapSection:
	extends _Operation
	const TYPE := 84
	var place := PlaceRecord.new()
	var slot: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"hotbar_swap"

	func read(reader: _Reader) -> void:
		place.read(reader)
		slot = reader.u8()

	func write(writer: _Writer) -> void:
		place.write(writer)
		writer.number("slot", slot, 1, 0, 15)


class DepositSection:
	extends _Operation
	const TYPE := 85
	var chest: int
	var only_known: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"deposit"

	func read(reader: _Reader) -> void:
		chest = reader.u64()
		only_known = reader.flag()

	func write(writer: _Writer) -> void:
		writer.number("chest", chest, 8, 1, 9223372036854775807)
		writer.flag(only_known)


class BuySection:
	extends _Operation
	const TYPE := 86
	var shop: String
	var item: String
	var count: int
	var price: Array[AmountRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"buy"

	func read(reader: _Reader) -> void:
		shop = reader.name()
		item = reader.name()
		count = reader.u32()
		for _i in reader.u16():
			price.append(AmountRecord.new())
			price[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.name("shop", shop, 1, 64)
		writer.name("item", item, 1, 64)
		writer.number("count", count, 4, 1, 2147483647)
		writer.number("entries of price", price.size(), 2, 0, 64)
		for each in price:
			each.write(writer)


class SellSection:
	extends _Operation
	const TYPE := 87
	var shop: String
	var item: String
	var count: int
	var price: Array[AmountRecord]
	var place := PlaceRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"sell"

	func read(reader: _Reader) -> void:
		shop = reader.name()
		item = reader.name()
		count = reader.u32()
		for _i in reader.u16():
			price.append(AmountRecord.new())
			price[-1].read(reader)
		place.read(reader)

	func write(writer: _Writer) -> void:
		writer.name("shop", shop, 1, 64)
		writer.name("item", item, 1, 64)
		writer.number("count", count, 4, 1, 2147483647)
		writer.number("entries of price", price.size(), 2, 0, 64)
		for each in price:
			each.write(writer)
		place.write(writer)


class TradeAskSection:
	extends _Operation
	const TYPE := 88
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"trade_ask"

	func read(reader: _Reader) -> void:
		player = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)


class TradeOfferSection:
	extends _Operation
	const TYPE := 89
	var trade: int
	var place := PlaceRecord.new()
	var count: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"trade_offer"

	func read(reader: _Reader) -> void:
		trade = reader.u64()
		place.read(reader)
		count = reader.u32()

	func write(writer: _Writer) -> void:
		writer.number("trade", trade, 8, 1, 9223372036854775807)
		place.write(writer)
		writer.number("count", count, 4, 0, 2147483647)


class TradeAcceptSection:
	extends _Operation
	const TYPE := 90
	var trade: int
	var revision: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"trade_accept"

	func read(reader: _Reader) -> void:
		trade = reader.u64()
		revision = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("trade", trade, 8, 1, 9223372036854775807)
		writer.number("revision", revision, 8, 0, 9223372036854775807)


class TradeCancelSection:
	extends _Operation
	const TYPE := 91

	func _init() -> void:
		section_type = TYPE
		section_name = &"trade_cancel"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


class MailSection:
	extends _Operation
	const TYPE := 92
	var player: String
	var text: PackedByteArray
	var place := PlaceRecord.new()
	var count: int
	var up_to: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"mail"

	func read(reader: _Reader) -> void:
		player = reader.name()
		text = reader.bytes()
		place.read(reader)
		count = reader.u32()
		up_to = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.bytes("text", text, 0, 256)
		place.write(writer)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(up_to)


class ClaimSection:
	extends _Operation
	const TYPE := 93
	var letter: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"claim"

	func read(reader: _Reader) -> void:
		letter = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("letter", letter, 8, 1, 9223372036854775807)


class CancelOrderSection:
	extends _Operation
	const TYPE := 94
	var order: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"cancel_order"

	func read(reader: _Reader) -> void:
		order = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("order", order, 8, 1, 9223372036854775807)


class AddSection:
	extends _Operation
	const TYPE := 128
	var to := TargetRecord.new()
	var item: int
	var count: int
	var excess: int
	var has_tags: bool
	var tags: Array[TagRecord]
	var data: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"add"

	func read(reader: _Reader) -> void:
		to.read(reader)
		item = reader.u32()
		count = reader.u32()
		excess = reader.u8()
		has_tags = reader.flag()
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		if reader.is_done():
			return
		data = reader.bytes()

	func write(writer: _Writer) -> void:
		to.write(writer)
		writer.number("item", item, 4, 0, 2147483647)
		writer.number("count", count, 4, 1, 2147483647)
		writer.number("excess", excess, 1, 0, 3)
		writer.flag(has_tags)
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		if not (data):
			return
		writer.bytes("data", data, 0, 4096)


class RemoveSection:
	extends _Operation
	const TYPE := 129
	var from := TargetRecord.new()
	var item: int
	var count: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"remove"

	func read(reader: _Reader) -> void:
		from.read(reader)
		item = reader.u32()
		count = reader.u32()

	func write(writer: _Writer) -> void:
		from.write(writer)
		writer.number("item", item, 4, 0, 2147483647)
		writer.number("count", count, 4, 1, 2147483647)


class CreateChestSection:
	extends _Operation
	const TYPE := 130
	var chest: String
	var slots: int
	var is_public: bool
	var layout: String
	var if_absent: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"create_chest"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		slots = reader.u16()
		is_public = reader.flag()
		layout = reader.name()
		if_absent = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.number("slots", slots, 2, 1, 4096)
		writer.flag(is_public)
		writer.name("layout", layout, 0, 64)
		writer.flag(if_absent)


class DestroyChestSection:
	extends _Operation
	const TYPE := 131
	var chest: String
	var discard: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"destroy_chest"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		discard = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.flag(discard)


class DestroyChestIntoSection:
	extends _Operation
	const TYPE := 132
	var chest: String
	var heir := OwnerRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"destroy_chest_into"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		heir.read(reader)

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		heir.write(writer)


class AllowSection:
	extends _Operation
	const TYPE := 133
	var chest: String
	var player: String
	var seconds: int
	var with_session: bool
	var verbs: int
	var container: String
	var quota: int
	var period: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"allow"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		player = reader.name()
		seconds = reader.u32()
		with_session = reader.flag()
		if reader.is_done():
			return
		verbs = reader.u8()
		if reader.is_done():
			return
		container = reader.name()
		if reader.is_done():
			return
		quota = reader.u32()
		if reader.is_done():
			return
		period = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.name("player", player, 1, 64)
		writer.number("seconds", seconds, 4, 0, 2147483647)
		writer.flag(with_session)
		if not (verbs or container or quota or period):
			return
		writer.number("verbs", verbs, 1, 0, 31)
		if not (container or quota or period):
			return
		writer.name("container", container, 0, 31)
		if not (quota or period):
			return
		writer.number("quota", quota, 4, 0, 2147483647)
		if not (period):
			return
		writer.number("period", period, 4, 0, 2147483647)


class RevokeSection:
	extends _Operation
	const TYPE := 134
	var chest: String
	var player: String
	var container: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"revoke"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		player = reader.name()
		if reader.is_done():
			return
		container = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.name("player", player, 1, 64)
		if not (container):
			return
		writer.name("container", container, 0, 31)


class SetPublicSection:
	extends _Operation
	const TYPE := 135
	var chest: String
	var is_public: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"set_public"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		is_public = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.flag(is_public)


class SetSlotSection:
	extends _Operation
	const TYPE := 136
	var owner := OwnerRecord.new()
	var container: String
	var slot: int
	var item: int
	var count: int
	var has_tags: bool
	var tags: Array[TagRecord]
	var data: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"set_slot"

	func read(reader: _Reader) -> void:
		owner.read(reader)
		container = reader.name()
		slot = reader.u16()
		item = reader.u32()
		count = reader.u32()
		has_tags = reader.flag()
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		if reader.is_done():
			return
		data = reader.bytes()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.name("container", container, 0, 64)
		writer.number("slot", slot, 2, 0, 65534)
		writer.number("item", item, 4, 0, 2147483647)
		writer.number("count", count, 4, 0, 2147483647)
		writer.flag(has_tags)
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		if not (data):
			return
		writer.bytes("data", data, 0, 4096)


class KickSection:
	extends _Operation
	const TYPE := 137
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"kick"

	func read(reader: _Reader) -> void:
		player = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)


class EraseSection:
	extends _Operation
	const TYPE := 138
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"erase"

	func read(reader: _Reader) -> void:
		player = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)


class SpendSection:
	extends _Operation
	const TYPE := 139
	var target := TargetRecord.new()
	var count: int
	var up_to: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"spend"

	func read(reader: _Reader) -> void:
		target.read(reader)
		count = reader.u32()
		up_to = reader.flag()

	func write(writer: _Writer) -> void:
		target.write(writer)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(up_to)


class RetagSection:
	extends _Operation
	const TYPE := 140
	var target := TargetRecord.new()
	var tag: String
	var how: int
	var amount: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"retag"

	func read(reader: _Reader) -> void:
		target.read(reader)
		tag = reader.name()
		how = reader.u8()
		amount = reader.u32()

	func write(writer: _Writer) -> void:
		target.write(writer)
		writer.name("tag", tag, 1, 31)
		writer.number("how", how, 1, 0, 2)
		writer.number("amount", amount, 4, 0, 2147483647)


class SetLayoutSection:
	extends _Operation
	const TYPE := 141
	var player: String
	var layout: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"set_layout"

	func read(reader: _Reader) -> void:
		player = reader.name()
		layout = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.name("layout", layout, 1, 64)


class ImportSection:
	extends _Operation
	const TYPE := 142
	var owner := OwnerRecord.new()
	var hash_: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"import"

	func read(reader: _Reader) -> void:
		owner.read(reader)
		hash_ = reader.u64()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.number("hash", hash_, 8, 0, 9223372036854775807)


class AllowBankSection:
	extends _Operation
	const TYPE := 143
	var player: String
	var container: String
	var seconds: int
	var with_session: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"allow_bank"

	func read(reader: _Reader) -> void:
		player = reader.name()
		container = reader.name()
		seconds = reader.u32()
		with_session = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.name("container", container, 1, 31)
		writer.number("seconds", seconds, 4, 0, 2147483647)
		writer.flag(with_session)


class RevokeBankSection:
	extends _Operation
	const TYPE := 144
	var player: String
	var container: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"revoke_bank"

	func read(reader: _Reader) -> void:
		player = reader.name()
		container = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.name("container", container, 1, 31)


class MakePileSection:
	extends _Operation
	const TYPE := 145
	var item: int
	var count: int
	var has_tags: bool
	var tags: Array[TagRecord]
	var seconds: int
	var is_public: bool
	var data: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"make_pile"

	func read(reader: _Reader) -> void:
		item = reader.u32()
		count = reader.u32()
		has_tags = reader.flag()
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		seconds = reader.u32()
		is_public = reader.flag()
		if reader.is_done():
			return
		data = reader.bytes()

	func write(writer: _Writer) -> void:
		writer.number("item", item, 4, 0, 2147483647)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(has_tags)
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		writer.number("seconds", seconds, 4, 0, 2147483647)
		writer.flag(is_public)
		if not (data):
			return
		writer.bytes("data", data, 0, 4096)


class ShowSection:
	extends _Operation
	const TYPE := 146
	var owner := OwnerRecord.new()
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"show"

	func read(reader: _Reader) -> void:
		owner.read(reader)
		player = reader.name()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.name("player", player, 1, 64)


class HideSection:
	extends _Operation
	const TYPE := 147
	var owner := OwnerRecord.new()
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"hide"

	func read(reader: _Reader) -> void:
		owner.read(reader)
		player = reader.name()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.name("player", player, 1, 64)


class ConfirmSection:
	extends _Operation
	const TYPE := 148
	var consumer: String
	var number: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"confirm"

	func read(reader: _Reader) -> void:
		consumer = reader.name()
		number = reader.u64()

	func write(writer: _Writer) -> void:
		writer.name("consumer", consumer, 1, 64)
		writer.number("number", number, 8, 0, 9223372036854775807)


class ForgetSection:
	extends _Operation
	const TYPE := 149
	var consumer: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"forget"

	func read(reader: _Reader) -> void:
		consumer = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("consumer", consumer, 1, 64)


class BatchSection:
	extends _Operation
	const TYPE := 150
	var steps: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"batch"

	func read(reader: _Reader) -> void:
		steps = reader.u16()

	func write(writer: _Writer) -> void:
		writer.number("steps", steps, 2, 1, 128)


class TransferSection:
	extends _Operation
	const TYPE := 151
	var from := TargetRecord.new()
	var to := TargetRecord.new()
	var keep := KeepRecord.new()
	var count: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"transfer"

	func read(reader: _Reader) -> void:
		from.read(reader)
		to.read(reader)
		keep.read(reader)
		count = reader.u32()

	func write(writer: _Writer) -> void:
		from.write(writer)
		to.write(writer)
		keep.write(writer)
		writer.number("count", count, 4, 0, 2147483647)


class ClearSection:
	extends _Operation
	const TYPE := 152
	var from := TargetRecord.new()
	var keep := KeepRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"clear"

	func read(reader: _Reader) -> void:
		from.read(reader)
		keep.read(reader)

	func write(writer: _Writer) -> void:
		from.write(writer)
		keep.write(writer)


class SpillSection:
	extends _Operation
	const TYPE := 153
	var from := TargetRecord.new()
	var keep := KeepRecord.new()
	var seconds: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"spill"

	func read(reader: _Reader) -> void:
		from.read(reader)
		keep.read(reader)
		seconds = reader.u32()

	func write(writer: _Writer) -> void:
		from.write(writer)
		keep.write(writer)
		writer.number("seconds", seconds, 4, 0, 2147483647)


class CollectSection:
	extends _Operation
	const TYPE := 154
	var pile: String
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"collect"

	func read(reader: _Reader) -> void:
		pile = reader.name()
		player = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("pile", pile, 1, 64)
		writer.name("player", player, 1, 64)


class CraftInSection:
	extends _Operation
	const TYPE := 155
	var owner := OwnerRecord.new()
	var recipe: int
	var times: int
	var up_to: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"craft_in"

	func read(reader: _Reader) -> void:
		owner.read(reader)
		recipe = reader.u32()
		times = reader.u32()
		up_to = reader.flag()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.number("recipe", recipe, 4, 0, 2147483647)
		writer.number("times", times, 4, 1, 2147483647)
		writer.flag(up_to)


class AllowFlagSection:
	extends _Operation
	const TYPE := 156
	var player: String
	var flag: String
	var seconds: int
	var with_session: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"allow_flag"

	func read(reader: _Reader) -> void:
		player = reader.name()
		flag = reader.name()
		seconds = reader.u32()
		with_session = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.name("flag", flag, 1, 48)
		writer.number("seconds", seconds, 4, 0, 2147483647)
		writer.flag(with_session)


class RevokeFlagSection:
	extends _Operation
	const TYPE := 157
	var player: String
	var flag: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"revoke_flag"

	func read(reader: _Reader) -> void:
		player = reader.name()
		flag = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.name("flag", flag, 1, 48)


class TakeOverSection:
	extends _Operation
	const TYPE := 158

	func _init() -> void:
		section_type = TYPE
		section_name = &"take_over"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


class RestockSection:
	extends _Operation
	const TYPE := 159
	var shop: String
	var buys: bool
	var item: String
	var stock: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"restock"

	func read(reader: _Reader) -> void:
		shop = reader.name()
		buys = reader.flag()
		item = reader.name()
		stock = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("shop", shop, 1, 64)
		writer.flag(buys)
		writer.name("item", item, 1, 64)
		writer.number("stock", stock, 4, 0, 2147483647)


class MailNewSection:
	extends _Operation
	const TYPE := 160
	var player: String
	var text: PackedByteArray
	var item: int
	var count: int
	var has_tags: bool
	var tags: Array[TagRecord]
	var data: PackedByteArray
	var seconds: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"mail_new"

	func read(reader: _Reader) -> void:
		player = reader.name()
		text = reader.bytes()
		item = reader.u32()
		count = reader.u32()
		has_tags = reader.flag()
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		if reader.is_done():
			return
		data = reader.bytes()
		if reader.is_done():
			return
		seconds = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.bytes("text", text, 0, 256)
		writer.number("item", item, 4, 0, 2147483647)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(has_tags)
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		if not (data or seconds):
			return
		writer.bytes("data", data, 0, 4096)
		if not (seconds):
			return
		writer.number("seconds", seconds, 4, 0, 2147483647)


class MailFromSection:
	extends _Operation
	const TYPE := 161
	var player: String
	var text: PackedByteArray
	var from := TargetRecord.new()
	var keep := KeepRecord.new()
	var seconds: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"mail_from"

	func read(reader: _Reader) -> void:
		player = reader.name()
		text = reader.bytes()
		from.read(reader)
		keep.read(reader)
		if reader.is_done():
			return
		seconds = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.bytes("text", text, 0, 256)
		from.write(writer)
		keep.write(writer)
		if not (seconds):
			return
		writer.number("seconds", seconds, 4, 0, 2147483647)


class UndoSection:
	extends _Operation
	const TYPE := 162
	var records: Array[RecordIdRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"undo"

	func read(reader: _Reader) -> void:
		for _i in reader.u16():
			records.append(RecordIdRecord.new())
			records[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.number("entries of records", records.size(), 2, 1, 1000)
		for each in records:
			each.write(writer)


class SetLossySection:
	extends _Operation
	const TYPE := 163
	var consumer: String
	var is_lossy: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"set_lossy"

	func read(reader: _Reader) -> void:
		consumer = reader.name()
		is_lossy = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("consumer", consumer, 1, 64)
		writer.flag(is_lossy)


class SetDataSection:
	extends _Operation
	const TYPE := 164
	var target := TargetRecord.new()
	var json: PackedByteArray

	func _init() -> void:
		section_type = TYPE
		section_name = &"set_data"

	func read(reader: _Reader) -> void:
		target.read(reader)
		json = reader.bytes()

	func write(writer: _Writer) -> void:
		target.write(writer)
		writer.bytes("json", json, 0, 4096)


class BindSection:
	extends _Operation
	const TYPE := 165
	var target := TargetRecord.new()
	var name: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"bind"

	func read(reader: _Reader) -> void:
		target.read(reader)
		name = reader.name()

	func write(writer: _Writer) -> void:
		target.write(writer)
		writer.name("name", name, 0, 64)


class UnbindSection:
	extends _Operation
	const TYPE := 166
	var target := TargetRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"unbind"

	func read(reader: _Reader) -> void:
		target.read(reader)

	func write(writer: _Writer) -> void:
		target.write(writer)


class AssignChestSection:
	extends _Operation
	const TYPE := 167
	var chest: String
	var name: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"assign_chest"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		name = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.name("name", name, 0, 64)


class RestoreSection:
	extends _Operation
	const TYPE := 168
	var records: Array[RecordIdRecord]

	func _init() -> void:
		section_type = TYPE
		section_name = &"restore"

	func read(reader: _Reader) -> void:
		for _i in reader.u16():
			records.append(RecordIdRecord.new())
			records[-1].read(reader)

	func write(writer: _Writer) -> void:
		writer.number("entries of records", records.size(), 2, 1, 1000)
		for each in records:
			each.write(writer)


class MailAllSection:
	extends _Operation
	const TYPE := 169
	var text: PackedByteArray
	var item: int
	var count: int
	var has_tags: bool
	var tags: Array[TagRecord]
	var data: PackedByteArray
	var seconds: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"mail_all"

	func read(reader: _Reader) -> void:
		text = reader.bytes()
		item = reader.u32()
		count = reader.u32()
		has_tags = reader.flag()
		for _i in reader.u16():
			tags.append(TagRecord.new())
			tags[-1].read(reader)
		if reader.is_done():
			return
		data = reader.bytes()
		if reader.is_done():
			return
		seconds = reader.u32()

	func write(writer: _Writer) -> void:
		writer.bytes("text", text, 0, 256)
		writer.number("item", item, 4, 0, 2147483647)
		writer.number("count", count, 4, 1, 2147483647)
		writer.flag(has_tags)
		writer.number("entries of tags", tags.size(), 2, 0, 32)
		for each in tags:
			each.write(writer)
		if not (data or seconds):
			return
		writer.bytes("data", data, 0, 4096)
		if not (seconds):
			return
		writer.number("seconds", seconds, 4, 0, 2147483647)


class RemoveAnySection:
	extends _Operation
	const TYPE := 170
	var from := TargetRecord.new()
	var kind: String
	var count: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"remove_any"

	func read(reader: _Reader) -> void:
		from.read(reader)
		kind = reader.name()
		count = reader.u32()

	func write(writer: _Writer) -> void:
		from.write(writer)
		writer.name("kind", kind, 1, 64)
		writer.number("count", count, 4, 1, 2147483647)


class RollSection:
	extends _Operation
	const TYPE := 171
	var table: String
	var owner := OwnerRecord.new()
	var times: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"roll"

	func read(reader: _Reader) -> void:
		table = reader.name()
		owner.read(reader)
		times = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("table", table, 1, 64)
		owner.write(writer)
		writer.number("times", times, 4, 1, 2147483647)


class RollPileSection:
	extends _Operation
	const TYPE := 172
	var table: String
	var times: int
	var seconds: int
	var is_public: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"roll_pile"

	func read(reader: _Reader) -> void:
		table = reader.name()
		times = reader.u32()
		seconds = reader.u32()
		is_public = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("table", table, 1, 64)
		writer.number("times", times, 4, 1, 2147483647)
		writer.number("seconds", seconds, 4, 0, 2147483647)
		writer.flag(is_public)


class RollLetterSection:
	extends _Operation
	const TYPE := 173
	var table: String
	var player: String
	var text: PackedByteArray
	var times: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"roll_letter"

	func read(reader: _Reader) -> void:
		table = reader.name()
		player = reader.name()
		text = reader.bytes()
		times = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("table", table, 1, 64)
		writer.name("player", player, 1, 64)
		writer.bytes("text", text, 0, 256)
		writer.number("times", times, 4, 1, 2147483647)


class AllowGroupSection:
	extends _Operation
	const TYPE := 175
	var chest: String
	var group: String
	var seconds: int
	var with_session: bool
	var verbs: int
	var container: String
	var quota: int
	var period: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"allow_group"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		group = reader.name()
		seconds = reader.u32()
		with_session = reader.flag()
		verbs = reader.u8()
		container = reader.name()
		quota = reader.u32()
		period = reader.u32()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.name("group", group, 1, 48)
		writer.number("seconds", seconds, 4, 0, 2147483647)
		writer.flag(with_session)
		writer.number("verbs", verbs, 1, 0, 31)
		writer.name("container", container, 0, 31)
		writer.number("quota", quota, 4, 0, 2147483647)
		writer.number("period", period, 4, 0, 2147483647)


class RevokeGroupSection:
	extends _Operation
	const TYPE := 176
	var chest: String
	var group: String
	var container: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"revoke_group"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		group = reader.name()
		container = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.name("group", group, 1, 48)
		writer.name("container", container, 0, 31)


class JoinGroupSection:
	extends _Operation
	const TYPE := 177
	var player: String
	var group: String
	var seconds: int
	var with_session: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"join_group"

	func read(reader: _Reader) -> void:
		player = reader.name()
		group = reader.name()
		seconds = reader.u32()
		with_session = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.name("group", group, 1, 48)
		writer.number("seconds", seconds, 4, 0, 2147483647)
		writer.flag(with_session)


class LeaveGroupSection:
	extends _Operation
	const TYPE := 178
	var player: String
	var group: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"leave_group"

	func read(reader: _Reader) -> void:
		player = reader.name()
		group = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.name("group", group, 1, 48)


class CancelOrderOfSection:
	extends _Operation
	const TYPE := 180
	var player: String
	var order: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"cancel_order_of"

	func read(reader: _Reader) -> void:
		player = reader.name()
		order = reader.u64()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)
		writer.number("order", order, 8, 1, 9223372036854775807)


class AdvanceSection:
	extends _Operation
	const TYPE := 184
	var seconds: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"advance"

	func read(reader: _Reader) -> void:
		seconds = reader.u32()

	func write(writer: _Writer) -> void:
		writer.number("seconds", seconds, 4, 0, 1000000000)


class SyncSection:
	extends _Operation
	const TYPE := 192
	var with_hash: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"sync"

	func read(reader: _Reader) -> void:
		with_hash = reader.flag()

	func write(writer: _Writer) -> void:
		writer.flag(with_hash)


class InspectSection:
	extends _Operation
	const TYPE := 193
	var owner := OwnerRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"inspect"

	func read(reader: _Reader) -> void:
		owner.read(reader)

	func write(writer: _Writer) -> void:
		owner.write(writer)


class SupplySection:
	extends _Operation
	const TYPE := 194
	var item: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"supply"

	func read(reader: _Reader) -> void:
		item = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("item", item, 1, 64)


class OnlineSection:
	extends _Operation
	const TYPE := 195
	var after: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"online"

	func read(reader: _Reader) -> void:
		after = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("after", after, 0, 64)


class ReloadSection:
	extends _Operation
	const TYPE := 196

	func _init() -> void:
		section_type = TYPE
		section_name = &"reload"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


class ListenSection:
	extends _Operation
	const TYPE := 197
	var consumer: String
	var after: int
	var exact: bool

	func _init() -> void:
		section_type = TYPE
		section_name = &"listen"

	func read(reader: _Reader) -> void:
		consumer = reader.name()
		after = reader.u64()
		exact = reader.flag()

	func write(writer: _Writer) -> void:
		writer.name("consumer", consumer, 0, 64)
		writer.number("after", after, 8, 0, 9223372036854775807)
		writer.flag(exact)


class FollowSection:
	extends _Operation
	const TYPE := 198
	var owner := OwnerRecord.new()
	var handle: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"follow"

	func read(reader: _Reader) -> void:
		owner.read(reader)
		handle = reader.u64()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.number("handle", handle, 8, 1, 9223372036854775807)


class UnfollowSection:
	extends _Operation
	const TYPE := 199
	var owner := OwnerRecord.new()

	func _init() -> void:
		section_type = TYPE
		section_name = &"unfollow"

	func read(reader: _Reader) -> void:
		owner.read(reader)

	func write(writer: _Writer) -> void:
		owner.write(writer)


class ChestsSection:
	extends _Operation
	const TYPE := 200
	var prefix: String
	var after: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"chests"

	func read(reader: _Reader) -> void:
		prefix = reader.name()
		after = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("prefix", prefix, 0, 64)
		writer.name("after", after, 0, 64)


class RightsSection:
	extends _Operation
	const TYPE := 201
	var owner := OwnerRecord.new()
	var after: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"rights"

	func read(reader: _Reader) -> void:
		owner.read(reader)
		after = reader.name()

	func write(writer: _Writer) -> void:
		owner.write(writer)
		writer.name("after", after, 0, 64)


class StocksSection:
	extends _Operation
	const TYPE := 202
	var shop: String
	var buys: bool
	var after: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"stocks"

	func read(reader: _Reader) -> void:
		shop = reader.name()
		buys = reader.flag()
		after = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("shop", shop, 1, 64)
		writer.flag(buys)
		writer.name("after", after, 0, 64)


class LettersSection:
	extends _Operation
	const TYPE := 203
	var player: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"letters"

	func read(reader: _Reader) -> void:
		player = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("player", player, 1, 64)


class HistorySection:
	extends _Operation
	const TYPE := 204
	var since_ms: int
	var until_ms: int
	var after: int
	var by: String
	var owner := PartyRecord.new()
	var item: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"history"

	func read(reader: _Reader) -> void:
		since_ms = reader.u64()
		until_ms = reader.u64()
		after = reader.u64()
		by = reader.name()
		owner.read(reader)
		item = reader.name()

	func write(writer: _Writer) -> void:
		writer.number("since_ms", since_ms, 8, 0, 9223372036854775807)
		writer.number("until_ms", until_ms, 8, 0, 9223372036854775807)
		writer.number("after", after, 8, 0, 9223372036854775807)
		writer.name("by", by, 0, 64)
		owner.write(writer)
		writer.name("item", item, 0, 64)


class FlowsSection:
	extends _Operation
	const TYPE := 205
	var item: String
	var after: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"flows"

	func read(reader: _Reader) -> void:
		item = reader.name()
		after = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("item", item, 0, 64)
		writer.name("after", after, 0, 64)


class RefreshSection:
	extends _Operation
	const TYPE := 206

	func _init() -> void:
		section_type = TYPE
		section_name = &"refresh"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


class RecountSection:
	extends _Operation
	const TYPE := 207
	var item: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"recount"

	func read(reader: _Reader) -> void:
		item = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("item", item, 1, 64)


class TraceSection:
	extends _Operation
	const TYPE := 208
	var since_ms: int
	var until_ms: int
	var after: int
	var by: String
	var owner := PartyRecord.new()
	var item: String
	var serial: int

	func _init() -> void:
		section_type = TYPE
		section_name = &"trace"

	func read(reader: _Reader) -> void:
		since_ms = reader.u64()
		until_ms = reader.u64()
		after = reader.u64()
		by = reader.name()
		owner.read(reader)
		item = reader.name()
		serial = reader.u64()

	func write(writer: _Writer) -> void:
		writer.number("since_ms", since_ms, 8, 0, 9223372036854775807)
		writer.number("until_ms", until_ms, 8, 0, 9223372036854775807)
		writer.number("after", after, 8, 0, 9223372036854775807)
		writer.name("by", by, 0, 64)
		owner.write(writer)
		writer.name("item", item, 0, 64)
		writer.number("serial", serial, 8, 1, 9223372036854775807)


class PlayersSection:
	extends _Operation
	const TYPE := 209
	var prefix: String
	var after: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"players"

	func read(reader: _Reader) -> void:
		prefix = reader.name()
		after = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("prefix", prefix, 0, 64)
		writer.name("after", after, 0, 64)


class MailingsSection:
	extends _Operation
	const TYPE := 210

	func _init() -> void:
		section_type = TYPE
		section_name = &"mailings"

	func read(_reader: _Reader) -> void:
		pass

	func write(_writer: _Writer) -> void:
		pass


class GroupRightsSection:
	extends _Operation
	const TYPE := 211
	var chest: String
	var after: String

	func _init() -> void:
		section_type = TYPE
		section_name = &"group_rights"

	func read(reader: _Reader) -> void:
		chest = reader.name()
		after = reader.name()

	func write(writer: _Writer) -> void:
		writer.name("chest", chest, 1, 64)
		writer.name("after", after, 0, 64)
