// The types of what is in abi.js. A pointer is a number.
// Made from coffer.h by `./dev generate`. Do not edit.
import type {Amount, Integer, Json, Owner, Party, Place, RecordId, Search, Target, Verb} from '../model.js';

export type Reason =
    | 'ok'
    | 'malformed'
    | 'out_of_range'
    | 'bad_name'
    | 'unknown_request'
    | 'not_allowed'
    | 'unknown_item'
    | 'unknown_recipe'
    | 'no_such_slot'
    | 'not_open'
    | 'no_such_chest'
    | 'no_such_player'
    | 'already_exists'
    | 'not_empty'
    | 'not_enough'
    | 'no_room'
    | 'not_accepted'
    | 'over_cap'
    | 'occupied'
    | 'cannot_discard'
    | 'stale_revision'
    | 'stale_catalog'
    | 'id_reused'
    | 'id_too_old'
    | 'limit_reached'
    | 'load_failed'
    | 'bad_catalog'
    | 'cannot_use'
    | 'out_of_reach'
    | 'cannot_combine'
    | 'no_such_stack'
    | 'unknown_layout'
    | 'bad_import'
    | 'no_such_consumer'
    | 'missing_flag'
    | 'missing_tool'
    | 'key_reused'
    | 'events_gone'
    | 'unknown_shop'
    | 'not_offered'
    | 'price_changed'
    | 'sold_out'
    | 'busy'
    | 'cancelled'
    | 'no_such_letter'
    | 'no_such_record'
    | 'already_undone'
    | 'cannot_undo'
    | 'held_elsewhere'
    | 'similar_name'
    | 'bad_data'
    | 'why_missing'
    | 'unknown_table'
    | 'roll_not_last'
    | 'no_such_order'
    | 'over_quota'
    | 'unknown_kind'
    | 'wrong_version'
    | 'bad_proof'
    | 'bad_ticket'
    | 'ticket_expired'
    | 'server_full'
    | 'replaced'
    | 'kicked'
    | 'erased'
    | 'session_expired'
    | 'logged_out'
    | 'resumed_elsewhere'
    | 'shutting_down'
    | 'store_failed'
    | 'too_slow'
    | 'flooding'
    | 'not_reading'
    | 'bad_message'
    | 'wanted_elsewhere'
    | 'unreachable'
    | 'connection_lost'
    | 'outcome_unknown'
    | 'not_connected'
    | 'bad_address'
    | 'unknown';

export type Role =
    | 'player'
    | 'creative_player'
    | 'game'
    | 'support'
    | 'viewer';

export type State =
    | 'offline'
    | 'connecting'
    | 'ready'
    | 'needs_ticket';

export type LinkEventType =
    | 'nothing'
    | 'opened'
    | 'message'
    | 'closed';

export type Shape =
    | 'numbered'
    | 'named'
    | 'list'
    | 'grid';

export type Binds =
    | 'never'
    | 'on_pickup'
    | 'on_equip';

export type OwnerKind =
    | 'player'
    | 'chest'
    | 'mailbox'
    | 'erased'
    | 'unknown';

export type Extent =
    | 'one_stack'
    | 'one_container'
    | 'everything';

export type Excess =
    | 'left'
    | 'refused'
    | 'spilled'
    | 'mailed';

export type ShopSide =
    | 'sells'
    | 'buys';

export type EventType =
    | 'connected'
    | 'disconnected'
    | 'needs_ticket'
    | 'ended'
    | 'catalog'
    | 'answer'
    | 'snapshot'
    | 'container_changed'
    | 'item_added'
    | 'item_removed'
    | 'total_changed'
    | 'chest_opened'
    | 'chest_closed'
    | 'cue'
    | 'grab'
    | 'place'
    | 'shown'
    | 'hidden'
    | 'layout'
    | 'tier_changed'
    | 'tag_changed'
    | 'broke'
    | 'selected'
    | 'flags_changed'
    | 'follow_ended'
    | 'trade_asked'
    | 'trade_changed'
    | 'trade_ended'
    | 'mail'
    | 'permits_changed'
    | 'used'
    | 'dropped'
    | 'expired'
    | 'emptied'
    | 'crafted'
    | 'noted'
    | 'lost'
    | 'bought'
    | 'sold'
    | 'traded'
    | 'rolled'
    | 'player_arrived'
    | 'player_left'
    | 'player_opened'
    | 'player_closed';

export type Cue =
    | 'none'
    | 'pickup'
    | 'equip';

export type Cause =
    | 'join'
    | 'periodic'
    | 'request'
    | 'refusal'
    | 'other';

export interface RawLinkEvent {
    type: LinkEventType;
    reason: Reason;
    bytes: number;
    size: number;
}

export interface RawSlot {
    inventory: number;
    container: string | null;
    index: number;
}

export interface RawStack {
    item: number;
    count: number;
    serial: number;
    traits: number;
    isTurned: boolean;
}

export interface RawTag {
    name: string | null;
    value: number;
}

export interface RawPermit {
    verbs: number;
    quota: number;
    period: number;
    left: number;
    untilMs: number;
}

export interface RawOrder {
    number: number;
    recipe: string | null;
    times: number;
    beginsMs: number;
    endsMs: number;
    isWaiting: boolean;
}

export interface RawOwner {
    kind: OwnerKind;
    name: string | null;
}

export interface RawTarget {
    owner: Party | null;
    serial: number;
    container: string | null;
    index: number;
    extent: Extent;
}

export interface RawAmount {
    item: string | null;
    count: number;
}

export interface RawTrade {
    partner: string | null;
    revision: number;
    hasAccepted: boolean;
    partnerHasAccepted: boolean;
}

export interface RawSearch {
    sinceMs: number;
    untilMs: number;
    by: string | null;
    owner: Party | null;
    item: string | null;
    after: number;
}

export interface RawRecordId {
    number: number;
    unixMs: number;
}

export interface RawEvent {
    type: EventType;
    reason: Reason;
    cue: Cue;
    cause: Cause;
    request: number;
    slot: RawSlot;
    item: number;
    count: number;
    value: number;
    leftover: number;
    serial: number;
    text: string | null;
    inspected: number;
    stack: RawStack;
    player: string | null;
    chest: string | null;
    bytes: number;
    size: number;
    isRepeated: boolean;
}

export interface RawEntry {
    name: string | null;
    seconds: number;
    isPublic: boolean;
    withSession: boolean;
    value: number;
    leftover: number;
    serial: number;
    isReceived: boolean;
    isInside: boolean;
    verbs: number;
    container: string | null;
    quota: number;
    period: number;
}

export interface RawLetter {
    number: number;
    unixMs: number;
    sender: string | null;
    text: string | null;
    stacks: number;
    seconds: number;
    isReturned: boolean;
}

export interface RawRecord {
    id: RecordId;
    by: string | null;
    byGame: boolean;
    cause: string | null;
    key: string | null;
    undoneBy: number;
    world: string | null;
    bySupport: boolean;
    why: string | null;
    about: Party | null;
}

export interface RawMove {
    from: Party | null;
    to: Party | null;
    item: string | null;
    serial: number;
    count: number;
    units: RawStack;
    was: RawStack;
}

export interface RawFlow {
    item: string | null;
    cause: string | null;
    made: number;
    destroyed: number;
}

export interface Structs {
    LinkEvent: RawLinkEvent;
    Slot: RawSlot;
    Stack: RawStack;
    Tag: RawTag;
    Permit: RawPermit;
    Order: RawOrder;
    Owner: Party | null;
    Target: Target;
    Amount: Amount;
    Trade: RawTrade;
    Search: RawSearch;
    RecordId: RecordId;
    Event: RawEvent;
    Entry: RawEntry;
    Letter: RawLetter;
    Record: RawRecord;
    Move: RawMove;
    Flow: RawFlow;
}

export interface Functions {
    version(): string | null;
    reasonName(reason: Reason): string | null;
    reasonText(reason: Reason): string | null;
    devSecret(): string | null;
    makeTicket(ticket: number, secret: string, name: string, role: Role, expiresAt: Integer): Reason;
    makeAccountTicket(ticket: number, secret: string, name: string, account: string | null, role: Role, expiresAt: Integer): Reason;
    checkTicket(ticket: string, cause: number, room: number): Reason;
    readTicket(ticket: string, name: number, room: number, role: number): Reason;
    create(): number;
    destroy(): void;
    connect(address: string, ticket: string): Reason;
    setTicket(ticket: string): Reason;
    reconnect(): void;
    disconnect(): void;
    state(): State;
    setTimeout(milliseconds: Integer): void;
    setUpdates(choices: number): void;
    socket(): number;
    tag(stack: RawStack, name: string): number;
    tagAt(stack: RawStack, index: number): RawTag;
    stackData(stack: RawStack): string | null;
    stackBoundTo(stack: RawStack): string | null;
    spoilsAtMs(stack: RawStack): number;
    shelfLifeMs(stack: RawStack): number;
    freshness(stack: RawStack, clockMs: Integer): number;
    bagLength(bag: RawStack): number;
    bagStack(bag: RawStack, index: Integer): RawStack;
    stackWeight(stack: RawStack): number;
    slot(inventory: Integer, container: string | null, index: Integer): RawSlot;
    main(index: Integer): RawSlot;
    cursor(): RawSlot;
    confirmed(slot: Place): RawStack;
    predicted(slot: Place): RawStack;
    predictedCount(inventory: Integer, item: number): number;
    predictedWeight(inventory: Integer): number;
    predictedBelt(beltSlot: Integer): RawSlot;
    predictedHand(): RawSlot;
    hasFlag(flag: string): boolean;
    permit(chest: Integer, container: string | null): RawPermit;
    inventory(inventory: Integer): number;
    opened(index: number): number;
    findChest(name: string): number;
    shown(index: number): number;
    inventoryName(inventory: number): string | null;
    inventoryIsChest(inventory: number): boolean;
    inventoryLayout(inventory: number): string | null;
    inventoryOwnName(inventory: number): string | null;
    inventoryRevision(inventory: number): number;
    order(inventory: number, index: number): RawOrder;
    count(inventory: number, item: number): number;
    totals(inventory: number, totals: number, room: number): number;
    weight(inventory: number): number;
    weightTier(inventory: number): string | null;
    beltLength(inventory: number): number;
    belt(inventory: number, beltSlot: Integer): RawSlot;
    hand(inventory: number): RawSlot;
    hotbarLength(inventory: number): number;
    export(inventory: number): string | null;
    container(inventory: number, index: number): number;
    findContainer(inventory: number, key: string): number;
    containerKey(container: number): string | null;
    containerCapacity(container: number): number;
    containerLength(container: number): number;
    containerShape(container: number): Shape;
    gridWidth(container: number): number;
    gridCorner(container: number, cell: Integer): number;
    containerWeight(container: number): number;
    containerMaxWeight(container: number): number;
    containerTier(container: number): string | null;
    category(container: number, item: number): string | null;
    containerIsBank(container: number): boolean;
    containerIsTakeOnly(container: number): boolean;
    containerIsLocked(container: number): boolean;
    containerStack(container: number, index: Integer): RawStack;
    slotName(container: number, index: Integer): string | null;
    findSlot(container: number, name: string): number;
    item(index: number): number;
    findItem(key: string): number;
    itemKey(item: number): string | null;
    itemName(item: number): string | null;
    itemDescription(item: number): string | null;
    itemIcon(item: number): string | null;
    itemType(item: number): string | null;
    itemEquip(item: number): string | null;
    itemData(item: number): string | null;
    itemUseText(item: number): string | null;
    itemSlotTag(item: number, index: number): string | null;
    itemStartingTag(item: number, index: number): RawTag;
    itemWeight(item: number): number;
    itemWidth(item: number): number;
    itemHeight(item: number): number;
    itemBagSlots(item: number): number;
    itemCanUse(item: number): boolean;
    itemIsBound(item: number): boolean;
    itemBinds(item: number): Binds;
    itemMaxTag(item: number, tag: string): number;
    itemId(item: number): number;
    itemMaxStack(item: number): number;
    itemCanDiscard(item: number): boolean;
    itemIsPlaceholder(item: number): boolean;
    recipe(index: number): string | null;
    recipeName(recipe: string): string | null;
    recipeData(recipe: string): string | null;
    recipeInput(recipe: string, index: number): RawStack;
    recipeOutput(recipe: string, index: number): RawStack;
    recipeTool(recipe: string, index: number): RawStack;
    recipeAny(recipe: string, index: number): RawTag;
    recipeAnyTool(recipe: string, index: number): RawTag;
    recipeFlag(recipe: string, index: number): string | null;
    recipeSeconds(recipe: string): number;
    craftable(recipe: string): number;
    canCombine(one: number, other: number): boolean;
    catalogText(): string | null;
    offerCatalog(text: string | null): Reason;
    guard(inventory: Integer, revision: Integer): void;
    withTags(tags: readonly RawTag[]): void;
    withData(json: Json): void;
    dryRun(): void;
    withKey(key: string): void;
    withNote(bytes: Uint8Array | string): void;
    withWhy(why: string): void;
    allowSimilarName(): void;
    withSession(): void;
    clockMs(): number;
    pending(): number;
    click(slot: Place): number;
    rightClick(slot: Place): number;
    shiftClick(slot: Place, chest: Integer): number;
    doubleClick(slot: Place, chest: Integer): number;
    drag(slots: readonly Place[], oneEach: boolean): number;
    move(from: Place, to: Place): number;
    moveSome(from: Place, to: Place, count: Integer): number;
    moveTurned(from: Place, to: Place): number;
    turn(slot: Place): number;
    use(slot: Place): number;
    useAt(slot: Place, aim: Uint8Array | string): number;
    combine(applied: Place, to: Place): number;
    setBelt(beltSlot: Integer, slot: Place): number;
    clearBelt(beltSlot: Integer): number;
    press(beltSlot: Integer): number;
    pressAt(beltSlot: Integer, aim: Uint8Array | string): number;
    select(hotbarSlot: Integer): number;
    hotbarSwap(slot: Place, hotbarSlot: Integer): number;
    drop(slot: Place): number;
    dropSome(slot: Place, count: Integer): number;
    pickUp(pile: string): number;
    discard(slot: Place): number;
    discardSome(slot: Place, count: Integer): number;
    sort(inventory: Integer, container: string | null): number;
    takeAll(chest: Integer): number;
    depositAll(chest: Integer): number;
    quickStack(chest: Integer): number;
    craft(recipe: string, times: Integer): number;
    craftMax(recipe: string): number;
    cancelOrder(order: Integer): number;
    open(chest: string): number;
    close(chest: Integer): number;
    player(name: string): Party | null;
    chest(name: string): Party | null;
    add(owner: Owner, item: string, count: Integer): number;
    addExact(owner: Owner, item: string, count: Integer): number;
    remove(owner: Owner, item: string, count: Integer): number;
    setSlot(owner: Owner, container: string | null, index: Integer, item: string | null, count: Integer): number;
    createChest(chest: string, layout: string | null, slots: Integer, isPublic: boolean): number;
    ensureChest(chest: string, layout: string | null, slots: Integer, isPublic: boolean): number;
    destroyChest(chest: string, discardItems: boolean): number;
    destroyChestInto(chest: string, heir: Owner): number;
    allowChest(chest: string, player: string, seconds: Integer): number;
    revokeChest(chest: string, player: string): number;
    allowChestOnly(chest: string, player: string, verbs: readonly Verb[], container: string | null, quota: Integer, period: Integer, seconds: Integer): number;
    revokeContainer(chest: string, player: string, container: string | null): number;
    allowGroup(chest: string, group: string, verbs: readonly Verb[], container: string | null, quota: Integer, period: Integer, seconds: Integer): number;
    revokeGroup(chest: string, group: string, container: string | null): number;
    joinGroup(group: string, player: string, seconds: Integer): number;
    leaveGroup(group: string, player: string): number;
    setPublic(chest: string, isPublic: boolean): number;
    assignChest(chest: string, name: string | null): number;
    bySerial(owner: Owner, serial: Integer): Target;
    bySlot(owner: Owner, container: string | null, index: Integer): Target;
    byContainer(owner: Owner, container: string | null): Target;
    allOf(owner: Owner): Target;
    addTo(to: Target, item: string, count: Integer, excess: Excess): number;
    removeFrom(from: Target, item: string, count: Integer): number;
    removeAny(from: Target, kind: string, count: Integer): number;
    keepBound(): void;
    keep(itemOrKind: string): void;
    transfer(from: Target, to: Target): number;
    transferSome(stack: Target, to: Target, count: Integer): number;
    clear(from: Target): number;
    spill(from: Target, seconds: Integer): number;
    collect(pile: string, player: string): number;
    craftIn(owner: Owner, recipe: string, times: Integer): number;
    craftMaxIn(owner: Owner, recipe: string): number;
    cancelOrderOf(player: string, order: Integer): number;
    beginBatch(): void;
    sendBatch(): number;
    spend(stack: Target, count: Integer): number;
    spendAll(stack: Target): number;
    setTag(stack: Target, tag: string, value: Integer): number;
    changeTag(stack: Target, tag: string, change: Integer): number;
    setData(stack: Target, json: Json): number;
    bind(stack: Target, name: string | null): number;
    unbind(stack: Target): number;
    setLayout(player: string, layout: string): number;
    import(owner: Owner, json: Json): number;
    allowBank(bank: string, player: string, seconds: Integer): number;
    revokeBank(bank: string, player: string): number;
    allowFlag(flag: string, player: string, seconds: Integer): number;
    revokeFlag(flag: string, player: string): number;
    makePile(item: string, count: Integer, seconds: Integer, isPublic: boolean): number;
    roll(table: string, owner: Owner, times: Integer): number;
    rollPile(table: string, times: Integer, seconds: Integer, isPublic: boolean): number;
    rollLetter(table: string, player: string, text: string | null, times: Integer): number;
    show(owner: Owner, player: string): number;
    hide(owner: Owner, player: string): number;
    listen(consumer: string | null): number;
    replay(consumer: string, after: Integer): number;
    confirm(consumer: string, number: Integer): number;
    forgetConsumer(consumer: string): number;
    setLossy(consumer: string, isLossy: boolean): number;
    follow(owner: Owner): number;
    unfollow(owner: Owner): number;
    followed(owner: Owner): number;
    takeOver(): number;
    listOnline(after: string | null): number;
    listChests(prefix: string | null, after: string | null): number;
    listRights(owner: Owner, after: string | null): number;
    listGroupRights(chest: string, after: string | null): number;
    listPlayers(prefix: string | null, after: string | null): number;
    kick(player: string): number;
    erase(player: string): number;
    reload(): number;
    advanceClock(seconds: Integer): number;
    inspect(owner: Owner): number;
    supply(item: string): number;
    recount(item: string): number;
    sync(): number;
    verify(): number;
    shop(index: number): string | null;
    shopItem(shop: string, side: ShopSide, index: number): number;
    price(shop: string, side: ShopSide, item: string, price: number, room: number): number;
    salePrice(shop: string, stack: RawStack, price: number, room: number): number;
    isAtShop(shop: string): boolean;
    buy(shop: string, item: string, count: Integer, price: readonly Amount[]): number;
    sell(shop: string, slot: Place, item: string, count: Integer, price: readonly Amount[]): number;
    listStocks(shop: string, side: ShopSide, after: string | null): number;
    allowShop(shop: string, player: string, seconds: Integer): number;
    revokeShop(shop: string, player: string): number;
    restock(shop: string, side: ShopSide, item: string, stock: Integer): number;
    trade(): number;
    ownOffer(index: number): RawStack;
    partnerOffer(index: number): RawStack;
    ownOfferSlot(index: number): RawSlot;
    askTrade(player: string): number;
    offerTrade(slot: Place, count: Integer): number;
    acceptTrade(revision: Integer): number;
    cancelTrade(): number;
    mail(player: string, text: string | null, slot: Place): number;
    mailSome(player: string, text: string | null, slot: Place, count: Integer): number;
    mailNew(player: string, text: string | null, item: string, count: Integer): number;
    mailFrom(player: string, text: string | null, from: Target): number;
    mailAll(text: string | null, item: string, count: Integer): number;
    mailNewFor(player: string, text: string | null, item: string, count: Integer, seconds: Integer): number;
    mailFromFor(player: string, text: string | null, from: Target, seconds: Integer): number;
    mailAllFor(text: string | null, item: string, count: Integer, seconds: Integer): number;
    listMailings(): number;
    listLetters(player: string | null): number;
    claim(letter: Integer): number;
    history(search: Search): number;
    trace(serial: Integer, search: Search): number;
    listFlows(item: string | null, after: string | null): number;
    undo(records: readonly RecordId[]): number;
    restore(records: readonly RecordId[]): number;
    eventIsSaved(event: number): boolean;
    entry(answer: number, index: number): number;
    rolled(answer: number, index: number): number;
    letter(answer: number, index: number): number;
    record(answer: number, index: number): number;
    recordMove(answer: number, record: number, index: number): number;
    flow(answer: number, index: number): number;
    searchOn(answer: number, search: number): boolean;
    poll(): number;
    frame(): void;
    setQuietFrames(frames: Integer): void;
    setSounds(on: boolean): void;
}
