// What goes into the package and what comes out. All that comes out is plain and frozen.
import type {Binds, Cause, Cue, EventType, Reason, Role, Shape, State} from './generated/raw.js';
import type {Requests} from './generated/requests.js';

/** What comes out is a bigint only where a number would lose digits: from 2^53 on. */
export type Integer = number | bigint;

/** JSON text, which is kept as it is, or a value to turn into JSON, which may hold bigints. */
export type Json = string | number | bigint | boolean | object | null;

// ---- What requests take

/** A slot, such as one of a snapshot's. A bare number is that slot of the player's own `main`. */
export type Place = Integer | {
    /** A chest's handle. The default is `OWN`. */
    readonly inventory?: Integer,
    /** The default is `main`. */
    readonly container?: string | null,
    readonly index: Integer,
};

export type Owner = {readonly player: string} | {readonly chest: string};

/** One stack by its `serial` or its `index`, a whole `container`, or else all that the owner carries. */
export type Target = Owner & {readonly serial?: Integer, readonly container?: string, readonly index?: number};

export interface Amount {
    readonly item: string;
    readonly count: number;
}

/** What a right lets a player do in a chest. Each of the others includes `view`. */
export type Verb = 'view' | 'deposit' | 'withdraw' | 'arrange' | 'discard';

export interface RecordId {
    readonly number: number;
    readonly unixMs: number;
}

/** Filters for the ledger. Times are in milliseconds since 1970. */
export interface Search {
    readonly sinceMs?: number;
    readonly untilMs?: number;
    readonly by?: string;
    readonly owner?: Party;
    readonly item?: string;
    readonly after?: number;
}

/** An inventory as the caller saw it, or the bare revision of `OWN`. */
export type Guard = Integer | {readonly handle: Integer, readonly revision: Integer};

export interface RequestOptions {
    /** The request is refused unless those inventories are still at those revisions. */
    readonly guard?: Guard | readonly Guard[];
    /** It gets its answer, but changes nothing. */
    readonly dryRun?: boolean;
    /** The game's request succeeds at most once in 14 days under this key, whoever sends it. */
    readonly key?: string;
    /** The reason, which the ledger keeps. Support must give one. */
    readonly why?: string;
    /** If the game's request succeeds, this becomes a `noted` event. */
    readonly note?: Uint8Array | string;
    /** New units have exactly these tags, and not the item's own. */
    readonly tags?: Tags;
    /** New units have this data. */
    readonly data?: Json;
    /** A transfer, clear, spill or mail leaves the items with these keys or of these kinds. */
    readonly keep?: readonly string[];
    readonly keepBound?: boolean;
    /** The right that it allows also ends when this session does. */
    readonly withSession?: boolean;
    /** It may make a player whose name differs from another's only by case or Unicode form. */
    readonly allowSimilarName?: boolean;
}

/** Each request that is made on it becomes a step of the batch. */
export type Steps = Requests<void>;

// ---- The client and its tickets

export interface ClientOptions {
    /** How long the server may be silent. The default is 5000. */
    readonly timeoutMs?: Integer;
    /** Requests that are in flight together share one snapshot, and so its events and cue. */
    readonly merged?: boolean;
    /** The server sends only the slots that changed. */
    readonly changesOnly?: boolean;
    /** Cues wait for so many calls of `frame`. The default is 0. */
    readonly quietFrames?: Integer;
    /** A class to use in place of the platform's, with the interface of a browser's. */
    readonly WebSocket?: new (url: string) => object;
}

export interface TicketOptions {
    readonly secret: string;
    readonly name: string;
    /** The default is `player`. */
    readonly role?: Role;
    readonly account?: string;
    /** For how long it can log in. The default is 3600. */
    readonly seconds?: number;
}

// ---- The catalog

export type Tags = {readonly [tag: string]: number};

export interface Item {
    readonly id: number;
    readonly key: string;
    readonly name: string;
    readonly description: string | null;
    readonly icon: string | null;
    readonly type: string | null;
    /** The slot that it is made for. */
    readonly equip: string | null;
    readonly useText: string | null;
    readonly data: unknown;
    readonly slotTags: readonly string[];
    readonly startingTags: Tags;
    readonly maxStack: number;
    readonly weight: number;
    readonly width: number;
    readonly height: number;
    readonly bagSlots: number;
    readonly binds: Binds;
    readonly isBound: boolean;
    readonly canUse: boolean;
    readonly canDiscard: boolean;
    /** It has left the catalog, and only its key is known. */
    readonly isPlaceholder: boolean;
}

export interface Units {
    readonly item: Item;
    readonly count: number;
}

export interface KindAmount {
    /** A type or a slot tag. */
    readonly kind: string;
    readonly count: number;
}

export interface Recipe {
    readonly key: string;
    /** The key, unless the catalog has a name. */
    readonly name: string;
    readonly data: unknown;
    /** How long one craft takes; 0 if it is done at once. */
    readonly seconds: number;
    readonly inputs: readonly Units[];
    /** Further inputs, which any items of those kinds can be. */
    readonly anyInputs: readonly KindAmount[];
    readonly outputs: readonly Units[];
    readonly tools: readonly Units[];
    readonly anyTools: readonly KindAmount[];
    readonly flags: readonly string[];
}

export interface Offer {
    readonly item: Item;
    /** Of one unit. */
    readonly price: readonly Amount[];
}

export interface Shop {
    readonly key: string;
    readonly sells: readonly Offer[];
    readonly buys: readonly Offer[];
}

// ---- Inventories

/**
 * When a stack spoils on the world clock, and how long new units would last at its pace. Where spoiling is
 * stopped, it keeps its freshness. The client's `freshness` reads either.
 */
export type Age =
    {readonly spoilsAtMs: number, readonly shelfLifeMs: number} |
    {readonly spoilsAtMs: null, readonly freshness: number};

export interface Stack extends Units {
    /** 0 for a plain stack of an item that stacks, and for a predicted new one. */
    readonly serial: number;
    readonly isTurned: boolean;
    readonly tags: Tags;
    /** Null for none. An integer from 2^53 on is a bigint. */
    readonly data: unknown;
    /** The same, byte for byte as the game gave it. */
    readonly dataText: string | null;
    readonly boundTo: string | null;
    /** Null if it does not spoil. */
    readonly age: Age | null;
    readonly weight: number;
    /** A bag's slots, up to the last that is filled. */
    readonly contents: readonly (Stack | null)[];
}

export interface SlotAddress {
    readonly inventory: number;
    readonly container: string | null;
    readonly index: number;
}

export interface Slot extends SlotAddress {
    readonly container: string;
    /** Such as `head`. */
    readonly name: string | null;
    /** What to draw: the confirmed stack, with the unanswered requests played over it. */
    readonly stack: Stack | null;
    /** What the server last said is there. */
    readonly confirmed: Stack | null;
    /** Whether the two differ. */
    readonly isPredicted: boolean;
    /** The first of the container's categories that the stack's item is of. */
    readonly category: string | null;
    /** In a grid, the index of the confirmed stack that covers this cell. Else its own. */
    readonly corner: number;
}

/** What the player may do in a container of an open chest. */
export interface Permit {
    /** None for a container that the player is not sent, and that looks empty. */
    readonly verbs: readonly Verb[];
    /** The units that may be withdrawn in `period` seconds; 0 for no limit. */
    readonly quota: number;
    readonly period: number;
    /** Of the quota, as confirmed. */
    readonly left: number;
    /** When the whole quota is left again, on the world clock; 0 if nothing is counted. */
    readonly untilMs: number;
}

export interface Container {
    readonly key: string;
    readonly shape: Shape;
    readonly capacity: number;
    readonly gridWidth: number;
    readonly slots: readonly Slot[];
    readonly weight: number;
    /** 0 for none. */
    readonly maxWeight: number;
    readonly tier: string | null;
    readonly isBank: boolean;
    readonly isLocked: boolean;
    readonly isTakeOnly: boolean;
    /** Null unless it is an open chest's. */
    readonly permit: Permit | null;
}

/** Timed crafts of one recipe, in a player's queue or in a furnace. */
export interface Order {
    /** For `cancelOrder`. It is 0 in a furnace. */
    readonly number: number;
    readonly recipe: string;
    /** The crafts that are left; 0 once it is cancelled. */
    readonly times: number;
    /** Of its next craft, on the world clock. */
    readonly beginsMs: number;
    readonly endsMs: number;
    /** For room. */
    readonly isWaiting: boolean;
}

/** Its slots' stacks, `weight`, `belt` and `hand` are predicted. The rest is confirmed. */
export interface Inventory {
    /** `OWN`, that of something open, shown or followed, or -1 in an answer. */
    readonly handle: number;
    readonly name: string;
    readonly isChest: boolean;
    readonly layout: string | null;
    /** A player's account, or the name whose own a chest is. */
    readonly ownName: string | null;
    readonly revision: number;
    /** In the layout's order. A player's `cursor` is one, and so is each open bag. */
    readonly containers: {readonly [key: string]: Container};
    /** A player's queue, or a furnace's craft, in the order in which they finish. */
    readonly orders: readonly Order[];
    /** The inputs of a player's orders. They are out of reach, and in no total. */
    readonly held: readonly Container[];
    /** The units that are carried, by their items' keys. */
    readonly totals: {readonly [item: string]: number};
    readonly weight: number;
    readonly weightTier: string | null;
    readonly belt: readonly (SlotAddress | null)[];
    readonly hand: SlotAddress | null;
    readonly hotbarLength: number;
    readonly confirmedWeight: number;
    readonly confirmedBelt: readonly (SlotAddress | null)[];
    readonly confirmedHand: SlotAddress | null;
}

export interface Trade {
    readonly partner: string;
    readonly revision: number;
    readonly hasAccepted: boolean;
    readonly partnerHasAccepted: boolean;
    readonly gives: readonly {readonly slot: SlotAddress, readonly stack: Stack}[];
    readonly gets: readonly Stack[];
}

/** What has not changed since the snapshot before is the very same object, at every depth. */
export interface Snapshot {
    readonly state: State;
    /** Why the client last lost its link or its session. Null once it is ready again. */
    readonly trouble: {readonly reason: Reason, readonly message: string} | null;
    /** How many requests have no answer yet. */
    readonly pending: number;
    readonly own: Inventory | null;
    /** Those that are open, and what the game shows this player: both oldest first. */
    readonly chests: readonly Inventory[];
    readonly shown: readonly Inventory[];
    readonly trade: Trade | null;
}

// ---- Answers and events

/** A mailbox and an erased player are only met in the ledger. */
export type Party = Owner | {readonly mailbox: string} | {readonly erased: string} | {readonly unknown: string};

/** One of a list's names, of a batch's outcomes, or of the items in an event. */
export interface Entry {
    readonly name: string | null;
    /** That are left, or until a stock's next restock; 0 for no end. */
    readonly seconds: number;
    readonly isPublic: boolean;
    readonly withSession: boolean;
    readonly value: number;
    readonly leftover: number;
    /** These three are of a trade's goods. The event's player gave those that are not received. */
    readonly serial: number;
    readonly isReceived: boolean;
    /** It is all of that item in the bags of one side. */
    readonly isInside: boolean;
    /** These four are a right's. Null stands for all verbs, and for every container. */
    readonly verbs: readonly Verb[] | null;
    readonly container: string | null;
    readonly quota: number;
    readonly period: number;
}

export interface Letter {
    readonly number: number;
    readonly unixMs: number;
    /** Null for the game, and for a letter that has returned. */
    readonly sender: string | null;
    readonly text: string;
    readonly stacks: readonly Stack[];
    /** Until it expires; 0 for never. */
    readonly seconds: number;
    readonly isReturned: boolean;
}

/** What is made comes from null, and what is destroyed goes to it. */
export interface Move {
    readonly from: Party | null;
    readonly to: Party | null;
    readonly item: string;
    readonly serial: number;
    readonly count: number;
    /** As they arrived, and as they left. */
    readonly units: Stack | null;
    readonly was: Stack | null;
}

export interface LedgerRecord {
    readonly id: RecordId;
    /** Null for the server itself. */
    readonly by: string | null;
    readonly byGame: boolean;
    readonly bySupport: boolean;
    readonly cause: string;
    readonly key: string | null;
    readonly why: string | null;
    readonly world: string | null;
    readonly undoneBy: number;
    /** Whom it named, if it moved nothing. */
    readonly about: Party | null;
    readonly moves: readonly Move[];
}

export interface Flow {
    readonly item: string;
    readonly cause: string;
    readonly made: Integer;
    readonly destroyed: Integer;
}

export interface Answer {
    readonly ok: boolean;
    readonly reason: Reason;
    /** The reason in words. */
    readonly message: string;
    /** More about a refusal, such as the field that was out of range. */
    readonly text: string;
    /** Each request says what it means. */
    readonly value: Integer;
    readonly leftover: number;
    /** The last slot that an add filled. */
    readonly slot: SlotAddress | null;
    /** The player whom the request made. */
    readonly player: string | null;
    /** An earlier request under the same key had this answer. */
    readonly isRepeated: boolean;
    readonly inspected: Inventory | null;
    readonly entries: readonly Entry[];
    /** What a request of the game's has rolled: each item with its total. */
    readonly rolled: readonly Amount[];
    readonly letters: readonly Letter[];
    readonly records: readonly LedgerRecord[];
    readonly flows: readonly Flow[];
    /** What to add to a search, for its next page. Null at its end. */
    readonly next: {readonly sinceMs: number, readonly after: number} | null;
}

/** `saved` stands for all of the game's events, which it confirms by their `value`. */
export type EventName = Exclude<EventType, 'answer'> | 'saved';

/** The manual says which fields each type fills in. */
export interface CofferEvent {
    readonly type: EventType;
    readonly reason: Reason;
    readonly message: string;
    readonly cue: Cue;
    readonly cause: Cause;
    readonly slot: SlotAddress;
    readonly item: Item | null;
    readonly stack: Stack | null;
    readonly count: number;
    readonly value: number;
    readonly serial: number;
    readonly text: string;
    readonly player: string | null;
    readonly chest: string | null;
    readonly bytes: Uint8Array;
    /** A craft's new stacks, one unit's price, or a trade's goods. */
    readonly entries: readonly Entry[];
    readonly rolled: readonly Amount[];
}
