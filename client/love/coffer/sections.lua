-- The wire's shapes, as far as a player needs them. A field is NAME:TYPE. [T] is a list of T, ?T is
-- a flag and then perhaps a T, and `raw64` is a u64 kept as 8 bytes since a double would round it.

---@class coffer.SectionTable
local sections = {}

---@type table<string, string>
sections.records = {
  owner = "kind:u8 name:name",
  amount = "key:name count:u32",
  place = "inventory:u64 container:name slot:u16",
  stack = "slot:u16 item:u32 count:u32",
  tag = "name:name value:u32",
  serial = "slot:u16 serial:u64",
  traits = "slot:u16 turned:flag in_hand:flag belt:u16 tags:[tag] contents:bytes",
  target = "owner:owner serial:u64 container:name slot:u16 extent:u8",

  -- A stack as the state hash and a trade's offers spell it.
  keyed_stack = "key:name count:u32 detail:?keyed_detail",
  keyed_detail = "serial:u64 turned:flag in_hand:flag belt:u16 tags:[tag] contents:[keyed_slot]",
  keyed_slot = "slot:u16 stack:keyed_stack",
  hashed_inventory = "handle:u64 revision:u64",
  hashed_slot = "container:name slot:u16 stack:keyed_stack",
}

---@type table<string, [integer, string]>
sections.by_name = {
  challenge = { 1, "oldest_version:u16 newest_version:u16 nonce:fixed32" },
  welcome = { 2, "session:fixed16 life_seconds:u32" },
  catalog = { 3, "hash:raw64 size:u32" },
  catalog_part = { 4, "hash:raw64 offset:u32 bytes:bytes" },
  answer = { 5, "sequence:u64 reason:u8 value:raw64 leftover:u32 container:name slot:u16" },
  snapshot = { 6, "cause:u8 last_sequence:u64" },
  inventory = {
    7, "handle:u64 owner:owner revision:u64 layout:name watched:flag followed:flag selected:u8",
  },
  container = {
    8, "key:name capacity:u16 stacks:[stack] serials:[serial] traits:[traits] locked:flag",
  },
  placeholder = { 9, "item:u32 key:name" },
  closed = { 10, "handle:u64 reason:u8" },
  entry = { 11, "name:name seconds:u32 is_public:flag with_session:flag value:u64" },
  detail = { 12, "text:bytes" },
  retagged = { 13, "key:name serial:u64 tag:name value:u32 broke:flag" },
  flags = { 16, "names:[name]" },
  asked = { 19, "player:name" },
  trade = { 20, "handle:u64 revision:u64 partner:name accepted:flag partner_accepted:flag" },
  offered = { 21, "container:name slot:u16 stack:bytes" },
  mailed = { 22, "sender:name" },
  letter = { 23, "number:u64 unix_ms:u64 sender:name text:bytes" },

  goodbye = { 31, "reason:u8 final:flag" },
  login = { 32, "version:u16 nonce:fixed32 session:fixed16 claims:bytes" },
  fetch = { 33, "hash:raw64 offset:u32" },
  join = { 34, "catalog:raw64 merges:flag changes_only:flag" },
  request = { 35, "sequence:u64 floor:u64 catalog:raw64" },
  guard = { 36, "inventory:u64 revision:u64" },
  dry_run = { 38, "" },

  click = { 64, "place:place right:flag" },
  shift = { 65, "place:place chest:u64" },
  gather = { 66, "place:place chest:u64" },
  drag = { 67, "one_each:flag places:[place]" },
  move = { 68, "from:place to:place count:u32 up_to:flag turn:flag" },
  sort = { 69, "inventory:u64 container:name" },
  take_all = { 70, "chest:u64" },
  discard = { 71, "place:place count:u32 up_to:flag" },
  craft = { 72, "recipe:u32 times:u32 up_to:flag" },
  open = { 73, "chest:name" },
  close = { 74, "chest:u64" },
  turn = { 75, "place:place" },
  use = { 76, "place:place aim:bytes" },
  combine = { 77, "applied:place to:place" },
  belt = { 78, "belt_slot:u8 place:place" },
  unbelt = { 79, "belt_slot:u8" },
  press = { 80, "belt_slot:u8 aim:bytes" },
  drop = { 81, "place:place count:u32 up_to:flag" },
  pick_up = { 82, "pile:name" },
  select = { 83, "hotbar_slot:u8" },
  hotbar_swap = { 84, "place:place hotbar_slot:u8" },
  deposit = { 85, "chest:u64 only_known:flag" },
  buy = { 86, "shop:name key:name count:u32 price:[amount]" },
  sell = { 87, "shop:name key:name count:u32 price:[amount] place:place" },
  trade_ask = { 88, "player:name" },
  trade_offer = { 89, "trade:u64 place:place count:u32" },
  trade_accept = { 90, "trade:u64 revision:u64" },
  trade_cancel = { 91, "" },
  mail = { 92, "player:name text:bytes place:place count:u32 up_to:flag" },
  claim = { 93, "letter:u64" },
  add = { 128, "target:target item:u32 count:u32 excess:u8 has_tags:flag tags:[tag]" },

  sync = { 192, "with_hash:flag" },
  stocks = { 202, "shop:name buys:flag after:name" },
  letters = { 203, "player:name" },
  refresh = { 206, "" },
}

return sections
