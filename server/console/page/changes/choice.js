// The records that are chosen for an undo. They stay chosen while the filters change, since undoing a theft
// often takes the thief's later transfers too.

export const CHOSEN_MAX = 1000;

/** @type {Map<Api.Integer, Api.LedgerRecord>} By number. */
export const choice = new Map();
