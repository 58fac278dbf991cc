// The compiler confirms the layouts in ../src/generated/abi.js.
// Made from coffer.h by `./dev generate`. Do not edit.
// clang-format off
#include "coffer.h"

_Static_assert(sizeof(CofferLinkEvent) == 16, "");
_Static_assert(offsetof(CofferLinkEvent, type) == 0, "");
_Static_assert(offsetof(CofferLinkEvent, reason) == 4, "");
_Static_assert(offsetof(CofferLinkEvent, bytes) == 8, "");
_Static_assert(offsetof(CofferLinkEvent, size) == 12, "");

_Static_assert(sizeof(CofferSlot) == 24, "");
_Static_assert(offsetof(CofferSlot, inventory) == 0, "");
_Static_assert(offsetof(CofferSlot, container) == 8, "");
_Static_assert(offsetof(CofferSlot, index) == 16, "");

_Static_assert(sizeof(CofferStack) == 32, "");
_Static_assert(offsetof(CofferStack, item) == 0, "");
_Static_assert(offsetof(CofferStack, count) == 8, "");
_Static_assert(offsetof(CofferStack, serial) == 16, "");
_Static_assert(offsetof(CofferStack, traits) == 24, "");
_Static_assert(offsetof(CofferStack, is_turned) == 28, "");

_Static_assert(sizeof(CofferTag) == 16, "");
_Static_assert(offsetof(CofferTag, name) == 0, "");
_Static_assert(offsetof(CofferTag, value) == 8, "");

_Static_assert(sizeof(CofferPermit) == 40, "");
_Static_assert(offsetof(CofferPermit, verbs) == 0, "");
_Static_assert(offsetof(CofferPermit, quota) == 8, "");
_Static_assert(offsetof(CofferPermit, period) == 16, "");
_Static_assert(offsetof(CofferPermit, left) == 24, "");
_Static_assert(offsetof(CofferPermit, until_ms) == 32, "");

_Static_assert(sizeof(CofferOrder) == 48, "");
_Static_assert(offsetof(CofferOrder, number) == 0, "");
_Static_assert(offsetof(CofferOrder, recipe) == 8, "");
_Static_assert(offsetof(CofferOrder, times) == 16, "");
_Static_assert(offsetof(CofferOrder, begins_ms) == 24, "");
_Static_assert(offsetof(CofferOrder, ends_ms) == 32, "");
_Static_assert(offsetof(CofferOrder, is_waiting) == 40, "");

_Static_assert(sizeof(CofferOwner) == 8, "");
_Static_assert(offsetof(CofferOwner, kind) == 0, "");
_Static_assert(offsetof(CofferOwner, name) == 4, "");

_Static_assert(sizeof(CofferTarget) == 40, "");
_Static_assert(offsetof(CofferTarget, owner) == 0, "");
_Static_assert(offsetof(CofferTarget, serial) == 8, "");
_Static_assert(offsetof(CofferTarget, container) == 16, "");
_Static_assert(offsetof(CofferTarget, index) == 24, "");
_Static_assert(offsetof(CofferTarget, extent) == 32, "");

_Static_assert(sizeof(CofferAmount) == 16, "");
_Static_assert(offsetof(CofferAmount, item) == 0, "");
_Static_assert(offsetof(CofferAmount, count) == 8, "");

_Static_assert(sizeof(CofferTrade) == 24, "");
_Static_assert(offsetof(CofferTrade, partner) == 0, "");
_Static_assert(offsetof(CofferTrade, revision) == 8, "");
_Static_assert(offsetof(CofferTrade, has_accepted) == 16, "");
_Static_assert(offsetof(CofferTrade, partner_has_accepted) == 17, "");

_Static_assert(sizeof(CofferSearch) == 104, "");
_Static_assert(offsetof(CofferSearch, since_ms) == 0, "");
_Static_assert(offsetof(CofferSearch, until_ms) == 8, "");
_Static_assert(offsetof(CofferSearch, by) == 16, "");
_Static_assert(offsetof(CofferSearch, owner) == 20, "");
_Static_assert(offsetof(CofferSearch, item) == 28, "");
_Static_assert(offsetof(CofferSearch, after) == 32, "");
_Static_assert(offsetof(CofferSearch, reserved) == 40, "");

_Static_assert(sizeof(CofferRecordId) == 16, "");
_Static_assert(offsetof(CofferRecordId, number) == 0, "");
_Static_assert(offsetof(CofferRecordId, unix_ms) == 8, "");

_Static_assert(sizeof(CofferEvent) == 152, "");
_Static_assert(offsetof(CofferEvent, type) == 0, "");
_Static_assert(offsetof(CofferEvent, reason) == 4, "");
_Static_assert(offsetof(CofferEvent, cue) == 8, "");
_Static_assert(offsetof(CofferEvent, cause) == 12, "");
_Static_assert(offsetof(CofferEvent, request) == 16, "");
_Static_assert(offsetof(CofferEvent, slot) == 24, "");
_Static_assert(offsetof(CofferEvent, item) == 48, "");
_Static_assert(offsetof(CofferEvent, count) == 56, "");
_Static_assert(offsetof(CofferEvent, value) == 64, "");
_Static_assert(offsetof(CofferEvent, leftover) == 72, "");
_Static_assert(offsetof(CofferEvent, serial) == 80, "");
_Static_assert(offsetof(CofferEvent, text) == 88, "");
_Static_assert(offsetof(CofferEvent, inspected) == 92, "");
_Static_assert(offsetof(CofferEvent, stack) == 96, "");
_Static_assert(offsetof(CofferEvent, player) == 128, "");
_Static_assert(offsetof(CofferEvent, chest) == 132, "");
_Static_assert(offsetof(CofferEvent, bytes) == 136, "");
_Static_assert(offsetof(CofferEvent, size) == 140, "");
_Static_assert(offsetof(CofferEvent, is_repeated) == 144, "");

_Static_assert(sizeof(CofferEntry) == 88, "");
_Static_assert(offsetof(CofferEntry, name) == 0, "");
_Static_assert(offsetof(CofferEntry, seconds) == 8, "");
_Static_assert(offsetof(CofferEntry, is_public) == 16, "");
_Static_assert(offsetof(CofferEntry, with_session) == 17, "");
_Static_assert(offsetof(CofferEntry, value) == 24, "");
_Static_assert(offsetof(CofferEntry, leftover) == 32, "");
_Static_assert(offsetof(CofferEntry, serial) == 40, "");
_Static_assert(offsetof(CofferEntry, is_received) == 48, "");
_Static_assert(offsetof(CofferEntry, is_inside) == 49, "");
_Static_assert(offsetof(CofferEntry, verbs) == 56, "");
_Static_assert(offsetof(CofferEntry, container) == 64, "");
_Static_assert(offsetof(CofferEntry, quota) == 72, "");
_Static_assert(offsetof(CofferEntry, period) == 80, "");

_Static_assert(sizeof(CofferLetter) == 48, "");
_Static_assert(offsetof(CofferLetter, number) == 0, "");
_Static_assert(offsetof(CofferLetter, unix_ms) == 8, "");
_Static_assert(offsetof(CofferLetter, sender) == 16, "");
_Static_assert(offsetof(CofferLetter, text) == 20, "");
_Static_assert(offsetof(CofferLetter, stacks) == 24, "");
_Static_assert(offsetof(CofferLetter, seconds) == 32, "");
_Static_assert(offsetof(CofferLetter, is_returned) == 40, "");

_Static_assert(sizeof(CofferRecord) == 64, "");
_Static_assert(offsetof(CofferRecord, id) == 0, "");
_Static_assert(offsetof(CofferRecord, by) == 16, "");
_Static_assert(offsetof(CofferRecord, by_game) == 20, "");
_Static_assert(offsetof(CofferRecord, cause) == 24, "");
_Static_assert(offsetof(CofferRecord, key) == 28, "");
_Static_assert(offsetof(CofferRecord, undone_by) == 32, "");
_Static_assert(offsetof(CofferRecord, world) == 40, "");
_Static_assert(offsetof(CofferRecord, by_support) == 44, "");
_Static_assert(offsetof(CofferRecord, why) == 48, "");
_Static_assert(offsetof(CofferRecord, about) == 52, "");

_Static_assert(sizeof(CofferMove) == 104, "");
_Static_assert(offsetof(CofferMove, from) == 0, "");
_Static_assert(offsetof(CofferMove, to) == 8, "");
_Static_assert(offsetof(CofferMove, item) == 16, "");
_Static_assert(offsetof(CofferMove, serial) == 24, "");
_Static_assert(offsetof(CofferMove, count) == 32, "");
_Static_assert(offsetof(CofferMove, units) == 40, "");
_Static_assert(offsetof(CofferMove, was) == 72, "");

_Static_assert(sizeof(CofferFlow) == 24, "");
_Static_assert(offsetof(CofferFlow, item) == 0, "");
_Static_assert(offsetof(CofferFlow, cause) == 4, "");
_Static_assert(offsetof(CofferFlow, made) == 8, "");
_Static_assert(offsetof(CofferFlow, destroyed) == 16, "");
