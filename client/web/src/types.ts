// The package's declarations start here.
export * from './index.js';
export * from './model.js';
export type {Client} from './client.js';
export type {
    Binds, Cause, Cue, EventType, Excess, Reason, Role, Shape, ShopSide, State,
} from './generated/raw.js';
