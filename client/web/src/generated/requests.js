// A method for each request.
// Made from coffer.h by `./dev generate`. Do not edit.

/** @typedef {import('../model.js').Amount} Amount */
/** @typedef {import('../model.js').Integer} Integer */
/** @typedef {import('../model.js').Json} Json */
/** @typedef {import('../model.js').Owner} Owner */
/** @typedef {import('../model.js').Place} Place */
/** @typedef {import('../model.js').RecordId} RecordId */
/** @typedef {import('../model.js').RequestOptions} RequestOptions */
/** @typedef {import('../model.js').Search} Search */
/** @typedef {import('../model.js').Target} Target */
/** @typedef {import('../model.js').Verb} Verb */
/** @typedef {import('./raw.js').Reason} Reason */
/** @typedef {import('./raw.js').Role} Role */
/** @typedef {import('./raw.js').State} State */
/** @typedef {import('./raw.js').LinkEventType} LinkEventType */
/** @typedef {import('./raw.js').Shape} Shape */
/** @typedef {import('./raw.js').Binds} Binds */
/** @typedef {import('./raw.js').OwnerKind} OwnerKind */
/** @typedef {import('./raw.js').Extent} Extent */
/** @typedef {import('./raw.js').Excess} Excess */
/** @typedef {import('./raw.js').ShopSide} ShopSide */
/** @typedef {import('./raw.js').EventType} EventType */
/** @typedef {import('./raw.js').Cue} Cue */
/** @typedef {import('./raw.js').Cause} Cause */

/** @template Result */
export class Requests {
    #ask;

    /** @param {(name: string, values: unknown[], options?: RequestOptions) => Result} ask */
    constructor(ask) {
        this.#ask = ask;
    }

    /**
     * A player's. Where `chest` is `OWN`, no chest takes part; -1 is 'not_open'.
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    click(slot, options) {
        return this.#ask('click', [slot], options);
    }

    /**
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    rightClick(slot, options) {
        return this.#ask('rightClick', [slot], options);
    }

    /**
     * @param {Place} slot
     * @param {Integer} chest
     * @param {RequestOptions} [options]
     */
    shiftClick(slot, chest = 0, options) {
        return this.#ask('shiftClick', [slot, chest], options);
    }

    /**
     * @param {Place} slot
     * @param {Integer} chest
     * @param {RequestOptions} [options]
     */
    doubleClick(slot, chest = 0, options) {
        return this.#ask('doubleClick', [slot, chest], options);
    }

    /**
     * @param {readonly Place[]} slots
     * @param {boolean} oneEach
     * @param {RequestOptions} [options]
     */
    drag(slots, oneEach = false, options) {
        return this.#ask('drag', [slots, oneEach], options);
    }

    /**
     * @param {Place} from
     * @param {Place} to
     * @param {RequestOptions} [options]
     */
    move(from, to, options) {
        return this.#ask('move', [from, to], options);
    }

    /**
     * @param {Place} from
     * @param {Place} to
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    moveSome(from, to, count, options) {
        return this.#ask('moveSome', [from, to, count], options);
    }

    /**
     * Moves a whole stack, and turns it on the way.
     * @param {Place} from
     * @param {Place} to
     * @param {RequestOptions} [options]
     */
    moveTurned(from, to, options) {
        return this.#ask('moveTurned', [from, to], options);
    }

    /**
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    turn(slot, options) {
        return this.#ask('turn', [slot], options);
    }

    /**
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    use(slot, options) {
        return this.#ask('use', [slot], options);
    }

    /**
     * The game gets the aim, of up to 256 bytes, with the event.
     * @param {Place} slot
     * @param {Uint8Array | string} aim
     * @param {RequestOptions} [options]
     */
    useAt(slot, aim, options) {
        return this.#ask('useAt', [slot, aim], options);
    }

    /**
     * The answer's `value` is the number of applied units spent.
     * @param {Place} applied
     * @param {Place} to
     * @param {RequestOptions} [options]
     */
    combine(applied, to, options) {
        return this.#ask('combine', [applied, to], options);
    }

    /**
     * @param {Integer} beltSlot
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    setBelt(beltSlot, slot, options) {
        return this.#ask('setBelt', [beltSlot, slot], options);
    }

    /**
     * @param {Integer} beltSlot
     * @param {RequestOptions} [options]
     */
    clearBelt(beltSlot, options) {
        return this.#ask('clearBelt', [beltSlot], options);
    }

    /**
     * @param {Integer} beltSlot
     * @param {RequestOptions} [options]
     */
    press(beltSlot, options) {
        return this.#ask('press', [beltSlot], options);
    }

    /**
     * @param {Integer} beltSlot
     * @param {Uint8Array | string} aim
     * @param {RequestOptions} [options]
     */
    pressAt(beltSlot, aim, options) {
        return this.#ask('pressAt', [beltSlot, aim], options);
    }

    /**
     * @param {Integer} hotbarSlot
     * @param {RequestOptions} [options]
     */
    select(hotbarSlot, options) {
        return this.#ask('select', [hotbarSlot], options);
    }

    /**
     * @param {Place} slot
     * @param {Integer} hotbarSlot
     * @param {RequestOptions} [options]
     */
    hotbarSwap(slot, hotbarSlot, options) {
        return this.#ask('hotbarSwap', [slot, hotbarSlot], options);
    }

    /**
     * The answer's `value` is N for the new chest "pile.N".
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    drop(slot, options) {
        return this.#ask('drop', [slot], options);
    }

    /**
     * @param {Place} slot
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    dropSome(slot, count, options) {
        return this.#ask('dropSome', [slot, count], options);
    }

    /**
     * The answer's `value` is the number of units that stay in the pile.
     * @param {string} pile
     * @param {RequestOptions} [options]
     */
    pickUp(pile, options) {
        return this.#ask('pickUp', [pile], options);
    }

    /**
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    discard(slot, options) {
        return this.#ask('discard', [slot], options);
    }

    /**
     * @param {Place} slot
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    discardSome(slot, count, options) {
        return this.#ask('discardSome', [slot, count], options);
    }

    /**
     * @param {Integer} inventory
     * @param {string | null} container
     * @param {RequestOptions} [options]
     */
    sort(inventory = 0, container = null, options) {
        return this.#ask('sort', [inventory, container], options);
    }

    /**
     * @param {Integer} chest
     * @param {RequestOptions} [options]
     */
    takeAll(chest, options) {
        return this.#ask('takeAll', [chest], options);
    }

    /**
     * @param {Integer} chest
     * @param {RequestOptions} [options]
     */
    depositAll(chest, options) {
        return this.#ask('depositAll', [chest], options);
    }

    /**
     * @param {Integer} chest
     * @param {RequestOptions} [options]
     */
    quickStack(chest, options) {
        return this.#ask('quickStack', [chest], options);
    }

    /**
     * The answer's `value` is the number of times crafted.
     * @param {string} recipe
     * @param {Integer} times
     * @param {RequestOptions} [options]
     */
    craft(recipe, times = 1, options) {
        return this.#ask('craft', [recipe, times], options);
    }

    /**
     * @param {string} recipe
     * @param {RequestOptions} [options]
     */
    craftMax(recipe, options) {
        return this.#ask('craftMax', [recipe], options);
    }

    /**
     * `order` is a CofferOrder's number. The answer's `value` is the crafts that were left.
     * @param {Integer} order
     * @param {RequestOptions} [options]
     */
    cancelOrder(order, options) {
        return this.#ask('cancelOrder', [order], options);
    }

    /**
     * The answer's `value` is the handle. Losing the connection closes every chest.
     * @param {string} chest
     * @param {RequestOptions} [options]
     */
    open(chest, options) {
        return this.#ask('open', [chest], options);
    }

    /**
     * @param {Integer} chest
     * @param {RequestOptions} [options]
     */
    close(chest, options) {
        return this.#ask('close', [chest], options);
    }

    /**
     * The answer has the `leftover`, the last slot filled in `slot` (index -1 for none), and that
     * stack's serial in `value`. The exact form adds all or nothing. A creative player may add to
     * their own inventory.
     * @param {Owner} owner
     * @param {string} item
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    add(owner, item, count, options) {
        return this.#ask('add', [owner, item, count], options);
    }

    /**
     * @param {Owner} owner
     * @param {string} item
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    addExact(owner, item, count, options) {
        return this.#ask('addExact', [owner, item, count], options);
    }

    /**
     * @param {Owner} owner
     * @param {string} item
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    remove(owner, item, count, options) {
        return this.#ask('remove', [owner, item, count], options);
    }

    /**
     * Replaces what the slot holds; a `null` item empties it.
     * @param {Owner} owner
     * @param {string | null} container
     * @param {Integer} index
     * @param {string | null} item
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    setSlot(owner, container, index, item, count, options) {
        return this.#ask('setSlot', [owner, container, index, item, count], options);
    }

    /**
     * `slots` counts only if the layout, one of the catalog's chest layouts, is `null`.
     * @param {string} chest
     * @param {string | null} layout
     * @param {Integer} slots
     * @param {boolean} isPublic
     * @param {RequestOptions} [options]
     */
    createChest(chest, layout, slots, isPublic, options) {
        return this.#ask('createChest', [chest, layout, slots, isPublic], options);
    }

    /**
     * The same unless it exists; the answer's `value` is 1 if it was made.
     * @param {string} chest
     * @param {string | null} layout
     * @param {Integer} slots
     * @param {boolean} isPublic
     * @param {RequestOptions} [options]
     */
    ensureChest(chest, layout, slots, isPublic, options) {
        return this.#ask('ensureChest', [chest, layout, slots, isPublic], options);
    }

    /**
     * A chest that holds items is destroyed only with `discard_items`, or into an heir with room.
     * @param {string} chest
     * @param {boolean} discardItems
     * @param {RequestOptions} [options]
     */
    destroyChest(chest, discardItems = false, options) {
        return this.#ask('destroyChest', [chest, discardItems], options);
    }

    /**
     * @param {string} chest
     * @param {Owner} heir
     * @param {RequestOptions} [options]
     */
    destroyChestInto(chest, heir, options) {
        return this.#ask('destroyChestInto', [chest, heir], options);
    }

    /**
     * `seconds` of 0 means until it is revoked.
     * @param {string} chest
     * @param {string} player
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    allowChest(chest, player, seconds = 0, options) {
        return this.#ask('allowChest', [chest, player, seconds], options);
    }

    /**
     * @param {string} chest
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    revokeChest(chest, player, options) {
        return this.#ask('revokeChest', [chest, player], options);
    }

    /**
     * A right with only those verbs, of which there must be one. It is for every container if that
     * is `null`. A quota, unless it is 0, is of units to withdraw in `period` seconds.
     * @param {string} chest
     * @param {string} player
     * @param {readonly Verb[]} verbs
     * @param {string | null} container
     * @param {Integer} quota
     * @param {Integer} period
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    allowChestOnly(chest, player, verbs, container = null, quota = 0, period = 0, seconds = 0, options) {
        return this.#ask('allowChestOnly', [chest, player, verbs, container, quota, period, seconds], options);
    }

    /**
     * Ends only the right that is for that container.
     * @param {string} chest
     * @param {string} player
     * @param {string | null} container
     * @param {RequestOptions} [options]
     */
    revokeContainer(chest, player, container = null, options) {
        return this.#ask('revokeContainer', [chest, player, container], options);
    }

    /**
     * The same for each member of a group. Revoking with a `null` container ends all of its rights.
     * @param {string} chest
     * @param {string} group
     * @param {readonly Verb[]} verbs
     * @param {string | null} container
     * @param {Integer} quota
     * @param {Integer} period
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    allowGroup(chest, group, verbs, container = null, quota = 0, period = 0, seconds = 0, options) {
        return this.#ask('allowGroup', [chest, group, verbs, container, quota, period, seconds], options);
    }

    /**
     * @param {string} chest
     * @param {string} group
     * @param {string | null} container
     * @param {RequestOptions} [options]
     */
    revokeGroup(chest, group, container = null, options) {
        return this.#ask('revokeGroup', [chest, group, container], options);
    }

    /**
     * `listRights` shows a player's groups, as "group:NAME".
     * @param {string} group
     * @param {string} player
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    joinGroup(group, player, seconds = 0, options) {
        return this.#ask('joinGroup', [group, player, seconds], options);
    }

    /**
     * @param {string} group
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    leaveGroup(group, player, options) {
        return this.#ask('leaveGroup', [group, player], options);
    }

    /**
     * @param {string} chest
     * @param {boolean} isPublic
     * @param {RequestOptions} [options]
     */
    setPublic(chest, isPublic, options) {
        return this.#ask('setPublic', [chest, isPublic], options);
    }

    /**
     * Marks the chest as that player's or account's own, so that it takes what is bound to them.
     * `null` takes the mark off.
     * @param {string} chest
     * @param {string | null} name
     * @param {RequestOptions} [options]
     */
    assignChest(chest, name = null, options) {
        return this.#ask('assignChest', [chest, name], options);
    }

    /**
     * @param {Target} to
     * @param {string} item
     * @param {Integer} count
     * @param {Excess} excess
     * @param {RequestOptions} [options]
     */
    addTo(to, item, count, excess, options) {
        return this.#ask('addTo', [to, item, count, excess], options);
    }

    /**
     * @param {Target} from
     * @param {string} item
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    removeFrom(from, item, count, options) {
        return this.#ask('removeFrom', [from, item, count], options);
    }

    /**
     * Removes units of any items that have that type or slot tag.
     * @param {Target} from
     * @param {string} kind
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    removeAny(from, kind, count, options) {
        return this.#ask('removeAny', [from, kind, count], options);
    }

    /**
     * All or nothing. The answer's `value` counts the units.
     * @param {Target} from
     * @param {Target} to
     * @param {RequestOptions} [options]
     */
    transfer(from, to, options) {
        return this.#ask('transfer', [from, to], options);
    }

    /**
     * @param {Target} stack
     * @param {Target} to
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    transferSome(stack, to, count, options) {
        return this.#ask('transferSome', [stack, to, count], options);
    }

    /**
     * @param {Target} from
     * @param {RequestOptions} [options]
     */
    clear(from, options) {
        return this.#ask('clear', [from], options);
    }

    /**
     * Into a new pile, whose number is the answer's `value`; 0 if nothing left.
     * @param {Target} from
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    spill(from, seconds, options) {
        return this.#ask('spill', [from, seconds], options);
    }

    /**
     * The answer's `value` is the number of units that stay in the pile.
     * @param {string} pile
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    collect(pile, player, options) {
        return this.#ask('collect', [pile, player], options);
    }

    /**
     * The answer's `value` is the number of times crafted.
     * @param {Owner} owner
     * @param {string} recipe
     * @param {Integer} times
     * @param {RequestOptions} [options]
     */
    craftIn(owner, recipe, times = 1, options) {
        return this.#ask('craftIn', [owner, recipe, times], options);
    }

    /**
     * @param {Owner} owner
     * @param {string} recipe
     * @param {RequestOptions} [options]
     */
    craftMaxIn(owner, recipe, options) {
        return this.#ask('craftMaxIn', [owner, recipe], options);
    }

    /**
     * As `cancelOrder`.
     * @param {string} player
     * @param {Integer} order
     * @param {RequestOptions} [options]
     */
    cancelOrderOf(player, order, options) {
        return this.#ask('cancelOrderOf', [player, order], options);
    }

    /**
     * @param {Target} stack
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    spend(stack, count, options) {
        return this.#ask('spend', [stack, count], options);
    }

    /**
     * @param {Target} stack
     * @param {RequestOptions} [options]
     */
    spendAll(stack, options) {
        return this.#ask('spendAll', [stack], options);
    }

    /**
     * The answer's `value` is the tag's new one. A change of 0 reads it, and a negative one lowers
     * it.
     * @param {Target} stack
     * @param {string} tag
     * @param {Integer} value
     * @param {RequestOptions} [options]
     */
    setTag(stack, tag, value, options) {
        return this.#ask('setTag', [stack, tag, value], options);
    }

    /**
     * @param {Target} stack
     * @param {string} tag
     * @param {Integer} change
     * @param {RequestOptions} [options]
     */
    changeTag(stack, tag, change, options) {
        return this.#ask('changeTag', [stack, tag, change], options);
    }

    /**
     * These three answer with the stack's serial. `null` removes the data, and binds the stack to
     * its holder's own name.
     * @param {Target} stack
     * @param {Json} json
     * @param {RequestOptions} [options]
     */
    setData(stack, json, options) {
        return this.#ask('setData', [stack, json], options);
    }

    /**
     * @param {Target} stack
     * @param {string | null} name
     * @param {RequestOptions} [options]
     */
    bind(stack, name = null, options) {
        return this.#ask('bind', [stack, name], options);
    }

    /**
     * @param {Target} stack
     * @param {RequestOptions} [options]
     */
    unbind(stack, options) {
        return this.#ask('unbind', [stack], options);
    }

    /**
     * The answer's `value` counts the stacks that fit nowhere, and are kept past the end.
     * @param {string} player
     * @param {string} layout
     * @param {RequestOptions} [options]
     */
    setLayout(player, layout, options) {
        return this.#ask('setLayout', [player, layout], options);
    }

    /**
     * Replaces all that the owner has. A refusal's `text` names the entry and the cause.
     * @param {Owner} owner
     * @param {Json} json
     * @param {RequestOptions} [options]
     */
    import(owner, json, options) {
        return this.#ask('import', [owner, json], options);
    }

    /**
     * @param {string} bank
     * @param {string} player
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    allowBank(bank, player, seconds = 0, options) {
        return this.#ask('allowBank', [bank, player, seconds], options);
    }

    /**
     * @param {string} bank
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    revokeBank(bank, player, options) {
        return this.#ask('revokeBank', [bank, player], options);
    }

    /**
     * @param {string} flag
     * @param {string} player
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    allowFlag(flag, player, seconds = 0, options) {
        return this.#ask('allowFlag', [flag, player, seconds], options);
    }

    /**
     * @param {string} flag
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    revokeFlag(flag, player, options) {
        return this.#ask('revokeFlag', [flag, player], options);
    }

    /**
     * `seconds` of 0 means the item's own. The answer's `value` is N for the new chest "pile.N".
     * @param {string} item
     * @param {Integer} count
     * @param {Integer} seconds
     * @param {boolean} isPublic
     * @param {RequestOptions} [options]
     */
    makePile(item, count, seconds = 0, isPublic = false, options) {
        return this.#ask('makePile', [item, count, seconds, isPublic], options);
    }

    /**
     * The answer's `value` is the stacks that wait past the end, or else the number of the pile or
     * the letter, which is 0 if nothing dropped.
     * @param {string} table
     * @param {Owner} owner
     * @param {Integer} times
     * @param {RequestOptions} [options]
     */
    roll(table, owner, times = 1, options) {
        return this.#ask('roll', [table, owner, times], options);
    }

    /**
     * @param {string} table
     * @param {Integer} times
     * @param {Integer} seconds
     * @param {boolean} isPublic
     * @param {RequestOptions} [options]
     */
    rollPile(table, times = 1, seconds = 0, isPublic = false, options) {
        return this.#ask('rollPile', [table, times, seconds, isPublic], options);
    }

    /**
     * @param {string} table
     * @param {string} player
     * @param {string | null} text
     * @param {Integer} times
     * @param {RequestOptions} [options]
     */
    rollLetter(table, player, text = null, times = 1, options) {
        return this.#ask('rollLetter', [table, player, text, times], options);
    }

    /**
     * Lets the player see a chest, or another player's equipment and hand, without touching it.
     * @param {Owner} owner
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    show(owner, player, options) {
        return this.#ask('show', [owner, player], options);
    }

    /**
     * @param {Owner} owner
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    hide(owner, player, options) {
        return this.#ask('hide', [owner, player], options);
    }

    /**
     * From now on, across reconnections, the client hears the game's events that this consumer has
     * not confirmed: each once in a session. The answer's `value` is the last one confirmed. It
     * also hears the news; with a `null` consumer, only that.
     * @param {string | null} consumer
     * @param {RequestOptions} [options]
     */
    listen(consumer = null, options) {
        return this.#ask('listen', [consumer], options);
    }

    /**
     * The same from the number in the game's own save, or 'events_gone'. After either, a request is
     * answered once the events before it have been heard, also across reconnections.
     * @param {string} consumer
     * @param {Integer} after
     * @param {RequestOptions} [options]
     */
    replay(consumer, after, options) {
        return this.#ask('replay', [consumer, after], options);
    }

    /**
     * Confirm an event, and so all before it, once its effect is safe in the game's own state.
     * @param {string} consumer
     * @param {Integer} number
     * @param {RequestOptions} [options]
     */
    confirm(consumer, number, options) {
        return this.#ask('confirm', [consumer, number], options);
    }

    /**
     * @param {string} consumer
     * @param {RequestOptions} [options]
     */
    forgetConsumer(consumer, options) {
        return this.#ask('forgetConsumer', [consumer], options);
    }

    /**
     * A lossy consumer holds nothing back: when it is too far behind, it misses the oldest events.
     * @param {string} consumer
     * @param {boolean} isLossy
     * @param {RequestOptions} [options]
     */
    setLossy(consumer, isLossy, options) {
        return this.#ask('setLossy', [consumer, isLossy], options);
    }

    /**
     * From now on, across reconnections, the client mirrors that inventory and raises its change
     * events. The answer's `value` is the handle.
     * @param {Owner} owner
     * @param {RequestOptions} [options]
     */
    follow(owner, options) {
        return this.#ask('follow', [owner], options);
    }

    /**
     * @param {Owner} owner
     * @param {RequestOptions} [options]
     */
    unfollow(owner, options) {
        return this.#ask('unfollow', [owner], options);
    }

    /**
     * Ends all other game sessions under this name, and the rights that were tied to them.
     * @param {RequestOptions} [options]
     */
    takeOver(options) {
        return this.#ask('takeOver', [], options);
    }

    /**
     * The answer has up to 256 entries, and its `value` is 1 if there are more. The texts may be
     * `null`. The piles are the chests with the prefix "pile.".
     * @param {string | null} after
     * @param {RequestOptions} [options]
     */
    listOnline(after = null, options) {
        return this.#ask('listOnline', [after], options);
    }

    /**
     * @param {string | null} prefix
     * @param {string | null} after
     * @param {RequestOptions} [options]
     */
    listChests(prefix = null, after = null, options) {
        return this.#ask('listChests', [prefix, after], options);
    }

    /**
     * @param {Owner} owner
     * @param {string | null} after
     * @param {RequestOptions} [options]
     */
    listRights(owner, after = null, options) {
        return this.#ask('listRights', [owner, after], options);
    }

    /**
     * @param {string} chest
     * @param {string | null} after
     * @param {RequestOptions} [options]
     */
    listGroupRights(chest, after = null, options) {
        return this.#ask('listGroupRights', [chest, after], options);
    }

    /**
     * The same for all players, online or not. The prefix and the order ignore case. An entry's
     * `value` is 1 if that player is online in this world.
     * @param {string | null} prefix
     * @param {string | null} after
     * @param {RequestOptions} [options]
     */
    listPlayers(prefix = null, after = null, options) {
        return this.#ask('listPlayers', [prefix, after], options);
    }

    /**
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    kick(player, options) {
        return this.#ask('kick', [player], options);
    }

    /**
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    erase(player, options) {
        return this.#ask('erase', [player], options);
    }

    /**
     * The answer's `text` lists the catalog's faults.
     * @param {RequestOptions} [options]
     */
    reload(options) {
        return this.#ask('reload', [], options);
    }

    /**
     * For tests, on a server with --test-clock. It waits until all that is due has happened, and
     * then moves the world clock ahead. So follow it with one of 0 seconds to see what that has led
     * to.
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    advanceClock(seconds, options) {
        return this.#ask('advanceClock', [seconds], options);
    }

    /**
     * The answer has the slots in `inspected`.
     * @param {Owner} owner
     * @param {RequestOptions} [options]
     */
    inspect(owner, options) {
        return this.#ask('inspect', [owner], options);
    }

    /**
     * The answer's `value` is how many of the item exist: all that were made, less those destroyed.
     * @param {string} item
     * @param {RequestOptions} [options]
     */
    supply(item, options) {
        return this.#ask('supply', [item], options);
    }

    /**
     * For tests: the same number, counted in every saved slot. It takes as long as the world is
     * large.
     * @param {string} item
     * @param {RequestOptions} [options]
     */
    recount(item, options) {
        return this.#ask('recount', [item], options);
    }

    /**
     * Anyone's. When it is answered, all that the server sent before has arrived. It causes no
     * snapshot.
     * @param {RequestOptions} [options]
     */
    sync(options) {
        return this.#ask('sync', [], options);
    }

    /**
     * The same, and the answer's `value` is 1 if the confirmed state has the server's hash, else 0.
     * @param {RequestOptions} [options]
     */
    verify(options) {
        return this.#ask('verify', [], options);
    }

    /**
     * `price` is that of one unit, as the player saw it.
     * @param {string} shop
     * @param {string} item
     * @param {Integer} count
     * @param {readonly Amount[]} price
     * @param {RequestOptions} [options]
     */
    buy(shop, item, count, price, options) {
        return this.#ask('buy', [shop, item, count, price], options);
    }

    /**
     * @param {string} shop
     * @param {Place} slot
     * @param {string} item
     * @param {Integer} count
     * @param {readonly Amount[]} price
     * @param {RequestOptions} [options]
     */
    sell(shop, slot, item, count, price, options) {
        return this.#ask('sell', [shop, slot, item, count, price], options);
    }

    /**
     * A page of entries: the items that have a stock, with that as their `value`, and the `seconds`
     * until their next restock.
     * @param {string} shop
     * @param {ShopSide} side
     * @param {string | null} after
     * @param {RequestOptions} [options]
     */
    listStocks(shop, side, after = null, options) {
        return this.#ask('listStocks', [shop, side, after], options);
    }

    /**
     * The game's.
     * @param {string} shop
     * @param {string} player
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    allowShop(shop, player, seconds = 0, options) {
        return this.#ask('allowShop', [shop, player, seconds], options);
    }

    /**
     * @param {string} shop
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    revokeShop(shop, player, options) {
        return this.#ask('revokeShop', [shop, player], options);
    }

    /**
     * @param {string} shop
     * @param {ShopSide} side
     * @param {string} item
     * @param {Integer} stock
     * @param {RequestOptions} [options]
     */
    restock(shop, side, item, stock, options) {
        return this.#ask('restock', [shop, side, item, stock], options);
    }

    /**
     * The trade opens when both have asked.
     * @param {string} player
     * @param {RequestOptions} [options]
     */
    askTrade(player, options) {
        return this.#ask('askTrade', [player], options);
    }

    /**
     * A count of 0 withdraws the slot's offer.
     * @param {Place} slot
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    offerTrade(slot, count, options) {
        return this.#ask('offerTrade', [slot, count], options);
    }

    /**
     * `revision` is the one that the player saw. The answer's `value` is 1 if it made the exchange.
     * @param {Integer} revision
     * @param {RequestOptions} [options]
     */
    acceptTrade(revision, options) {
        return this.#ask('acceptTrade', [revision], options);
    }

    /**
     * @param {RequestOptions} [options]
     */
    cancelTrade(options) {
        return this.#ask('cancelTrade', [], options);
    }

    /**
     * @param {string} player
     * @param {string | null} text
     * @param {Place} slot
     * @param {RequestOptions} [options]
     */
    mail(player, text, slot, options) {
        return this.#ask('mail', [player, text, slot], options);
    }

    /**
     * @param {string} player
     * @param {string | null} text
     * @param {Place} slot
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    mailSome(player, text, slot, count, options) {
        return this.#ask('mailSome', [player, text, slot, count], options);
    }

    /**
     * The game's.
     * @param {string} player
     * @param {string | null} text
     * @param {string} item
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    mailNew(player, text, item, count, options) {
        return this.#ask('mailNew', [player, text, item, count], options);
    }

    /**
     * @param {string} player
     * @param {string | null} text
     * @param {Target} from
     * @param {RequestOptions} [options]
     */
    mailFrom(player, text, from, options) {
        return this.#ask('mailFrom', [player, text, from], options);
    }

    /**
     * The game's: a letter for every player who exists now, online or not. It is answered at once,
     * with the mailing's number as the `value`, and the letters follow.
     * @param {string | null} text
     * @param {string} item
     * @param {Integer} count
     * @param {RequestOptions} [options]
     */
    mailAll(text, item, count, options) {
        return this.#ask('mailAll', [text, item, count], options);
    }

    /**
     * As those three, for letters that expire after so many seconds. With 0 the catalog says.
     * @param {string} player
     * @param {string | null} text
     * @param {string} item
     * @param {Integer} count
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    mailNewFor(player, text, item, count, seconds, options) {
        return this.#ask('mailNewFor', [player, text, item, count, seconds], options);
    }

    /**
     * @param {string} player
     * @param {string | null} text
     * @param {Target} from
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    mailFromFor(player, text, from, seconds, options) {
        return this.#ask('mailFromFor', [player, text, from, seconds], options);
    }

    /**
     * @param {string | null} text
     * @param {string} item
     * @param {Integer} count
     * @param {Integer} seconds
     * @param {RequestOptions} [options]
     */
    mailAllFor(text, item, count, seconds, options) {
        return this.#ask('mailAllFor', [text, item, count, seconds], options);
    }

    /**
     * The answer has an entry for each mailing that is under way. Its name is the mailing's number,
     * and its `value` the letters delivered.
     * @param {RequestOptions} [options]
     */
    listMailings(options) {
        return this.#ask('listMailings', [], options);
    }

    /**
     * A `null` player is the client's own. The answer's `value` counts letters to all players that
     * queue behind a full mailbox's.
     * @param {string | null} player
     * @param {RequestOptions} [options]
     */
    listLetters(player = null, options) {
        return this.#ask('listLetters', [player], options);
    }

    /**
     * The answer's `value` is the number of units that stay in the letter.
     * @param {Integer} letter
     * @param {RequestOptions} [options]
     */
    claim(letter, options) {
        return this.#ask('claim', [letter], options);
    }

    /**
     * The answer has some of the records, perhaps none.
     * @param {Search} search
     * @param {RequestOptions} [options]
     */
    history(search, options) {
        return this.#ask('history', [search], options);
    }

    /**
     * The same, for the records in which the stack with that serial moved or changed.
     * @param {Integer} serial
     * @param {Search} search
     * @param {RequestOptions} [options]
     */
    trace(serial, search, options) {
        return this.#ask('trace', [serial, search], options);
    }

    /**
     * Without an item it lists 256, and the answer's `value` is 1 if there are more.
     * @param {string | null} item
     * @param {string | null} after
     * @param {RequestOptions} [options]
     */
    listFlows(item = null, after = null, options) {
        return this.#ask('listFlows', [item, after], options);
    }

    /**
     * The moves of the answer's one record are the plan or, after 'not_enough', what is missing.
     * Its `value` is the new record's number.
     * @param {readonly RecordId[]} records
     * @param {RequestOptions} [options]
     */
    undo(records, options) {
        return this.#ask('undo', [records], options);
    }

    /**
     * The same, and it makes again what those records destroyed.
     * @param {readonly RecordId[]} records
     * @param {RequestOptions} [options]
     */
    restore(records, options) {
        return this.#ask('restore', [records], options);
    }
}
