// What the API sends, as docs/http.md describes it. Only the type checker reads this file.
declare namespace Api {
    /** A decimal string if it is above 2^53-1. */
    type Integer = number | string;
    type Owner = {kind: 'player' | 'chest', name: string};
    type Party = {player?: string, chest?: string, mailbox?: string, erased?: string};

    interface Traits {
        serial?: Integer;
        tags?: {[name: string]: number};
        data_text?: string;
        bound_to?: string;
    }
    interface Units extends Traits { item: string; count: Integer }
    interface Stack extends Units {
        slot: number;
        count: number;
        turned?: boolean;
        contents?: Stack[];
        spoils_at_ms?: number;
        slowing?: number;
        fresh_for_ms?: number;
    }
    interface Move extends Units { from: Party | null; to: Party | null; was?: Traits }

    interface Container {
        key: string;
        capacity: number;
        purpose: string;
        locked: boolean;
        shape: string;
        grid?: [number, number];
        slot_names?: string[];
        hotbar?: number;
        stacks: Stack[];
    }
    interface Order { recipe: string; times: number; begins_ms: number; ends_ms: number; waiting: boolean }
    interface Inventory {
        revision: Integer;
        own_name: string | null;
        selected: number;
        layout: string | null;
        clock_ms: number;
        orders: Order[];
        containers: Container[];
    }

    interface LedgerRecord {
        number: Integer;
        unix_ms: number;
        by: string;
        role: string;
        cause: string;
        key?: string;
        why?: string;
        about?: Party;
        world?: string;
        undone_by?: Integer;
        moves: Move[];
    }
    interface HistoryFilter {
        player?: string;
        chest?: string;
        item?: string;
        by?: string;
        serial?: string;
        since_ms?: number;
        until_ms?: number;
    }

    interface Entry {
        name: string;
        online?: boolean;
        seconds?: number;
        is_public?: boolean;
    }
    interface Right {
        name: string;
        seconds: number;
        with_session: boolean;
        verbs?: string[];
        container?: string;
        quota?: number;
        period?: number;
    }
    interface Stock { item: string; stock: Integer; seconds: number }
    interface Letter {
        number: Integer;
        unix_ms: number;
        sender: string;
        text: string;
        seconds: number;
        is_returned?: boolean;
        stacks: Stack[];
    }
    interface Flow { item: string; cause: string; made: Integer; destroyed: Integer }
    interface Fault { is_warning: boolean; text: string }

    /** An item, a recipe, a layout or any other thing that the catalog lists. */
    interface CatalogEntry { key?: string; [field: string]: any }
    interface Item extends CatalogEntry {
        key: string;
        name?: string;
        description?: string;
        type?: string;
        size?: [number, number];
        tags?: {[name: string]: number};
        max_tags?: {[name: string]: number};
        breaks_at_zero?: string[];
        opens?: {slots?: number, grid?: [number, number]};
    }
    type Range = number | [number, number];
    interface LootEntry {
        item?: string;
        table?: string;
        weight?: number;
        always?: boolean;
        count?: Range;
        tags?: {[name: string]: Range};
    }
    interface LootTable extends CatalogEntry { key: string; rolls?: Range; entries: LootEntry[] }
    interface Lists { recipes: CatalogEntry; layouts: CatalogEntry; chest_layouts: CatalogEntry; loot_tables: LootTable }
    interface Catalog { items: Item[]; [list: string]: CatalogEntry[] | undefined }

    interface Histogram { count: Integer; sum_us: Integer; bounds_us: number[]; buckets: Integer[] }
    interface Status {
        name: string;
        role: string;
        expires_at: number;
        version: string;
        world: string | null;
        ready: boolean;
        unix_ms: number;
        players: number;
        games: number;
        requests: Integer;
        refusals: Integer;
        failed_commits: Integer;
        saved_bytes: Integer;
        latency: Histogram;
        commits: Histogram;
        alerts: {level: string, text: string}[];
    }

    type Members = {[member: string]: unknown};
    type Paged<Page> = Page & {next: string | null};
    interface Queries {
        players: Paged<{entries: Entry[]}>;
        online: Paged<{entries: Entry[]}>;
        chests: Paged<{entries: Entry[]}>;
        rights: Paged<{entries: Right[]}>;
        group_rights: Paged<{entries: Right[]}>;
        stocks: Paged<{entries: Stock[]}>;
        mailings: {entries: {number: Integer, delivered: Integer}[]};
        letters: {letters: Letter[]};
        flows: Paged<{flows: Flow[]}>;
        history: Paged<{records: LedgerRecord[]}>;
        inspect: Inventory;
        catalog: {catalog: Catalog, faults: Fault[]};
        status: Status;
    }
    interface Answer {
        value: Integer;
        repeated?: boolean;
        born?: string;
        rolled?: {[item: string]: number};
        leftover?: number;
        container?: string;
        slot?: number;
        moves?: Move[];
        faults?: Fault[];
    }
    interface Problem {
        title: string;
        status: number;
        reason: string;
        detail?: string;
        moves?: Move[];
        faults?: Fault[];
    }
}

/** What an element can hold. A string is always text, and what is false or missing is left out. */
type Content = Node | string | false | null | undefined | Content[];

/** What a view is drawn from. The signal aborts when the user leaves it. */
interface Visit { name: string; params: URLSearchParams; signal: AbortSignal }
