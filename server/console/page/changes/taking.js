// Changes that take something away. Those that destroy are guarded by the revision that their plan shows.
import {membersOf, query} from '../api/client.js';
import {addressOf, go} from '../ui/address.js';
import {h} from '../ui/dom.js';
import {field, unfolding} from '../ui/parts.js';
import {digits, foreign, plural} from '../ui/text.js';
import {moveLine, unitsLine} from '../ui/units.js';
import {amountFields, countInput} from './fields.js';
import {amountText} from './giving.js';

/** @typedef {import('./dialog.js').Change} Change */

/**
 * How many of each item there are, with those in bags.
 * @param {Api.Stack[]} stacks
 * @param {Map<string, number>} counts
 */
function tally(stacks, counts = new Map()) {
    for (const stack of stacks) {
        counts.set(stack.item, (counts.get(stack.item) ?? 0) + stack.count);
        tally(stack.contents ?? [], counts);
    }
    return counts;
}

/** @param {Api.Inventory} inventory */
function stacksOf(inventory) {
    return inventory.containers.flatMap(container => container.stacks);
}

/**
 * @param {Api.Owner} owner
 * @returns {Change}
 */
export function remove(owner) {
    const fields = amountFields();
    return {
        title: ['Remove from ', foreign(owner.name)],
        verb: 'Remove',
        isDestructive: true,
        fields: fields.element,
        async plan(signal) {
            const units = fields.read();
            const inventory = await query('inspect', membersOf(owner), signal);
            // What a player's orders hold cannot be removed.
            const containers = inventory.containers.filter(container => container.purpose !== 'held');
            const held = tally(stacksOf({...inventory, containers})).get(units.item) ?? 0;
            return {
                name: 'remove',
                members: {...membersOf(owner), ...units},
                revision: inventory.revision,
                describe: () => [
                    moveLine({...units, from: membersOf(owner), to: null}),
                    h('p', {}, `That leaves ${digits(held - units.count)} of ${digits(held)}. `,
                        'Plain and worn units go first. To remove one particular stack, select its slot.'),
                ],
                done: () => ['Removed ', amountText(units), ' from ', foreign(owner.name), '.'],
            };
        },
    };
}

/**
 * @param {Api.Owner} owner
 * @param {import('../views/shelves.js').Place} place
 * @param {(inventory: Api.Inventory) => Api.Stack | undefined} findNow what lies there in a later inventory
 * @returns {Change}
 */
export function removeStack(owner, {shelf, stack}, findNow) {
    const count = countInput(stack.count);
    return {
        title: ['Remove a stack from ', foreign(owner.name)],
        verb: 'Remove',
        isDestructive: true,
        fields: field('Count', count),
        async plan(signal) {
            const wanted = count.valueAsNumber;
            const inventory = await query('inspect', membersOf(owner), signal);
            const units = {...(findNow(inventory) ?? stack), count: wanted};
            const slot = {...membersOf(owner), container: shelf.key, slot: stack.slot, count: wanted};
            return {
                // Naming the serial or the item has the server refuse if another lies there by now.
                name: stack.serial ? 'spend' : 'remove',
                members: stack.serial ? {...membersOf(owner), serial: stack.serial, count: wanted}
                    : {...slot, item: stack.item},
                revision: inventory.revision,
                describe: () => moveLine({...units, from: membersOf(owner), to: null}),
                done: () => ['Removed ', amountText(units), ' from ', foreign(owner.name), '.'],
            };
        },
    };
}

/**
 * @param {Api.Owner} owner a player
 * @returns {Change}
 */
export function kick(owner) {
    return {
        title: ['Kick ', foreign(owner.name)],
        verb: 'Kick',
        isDestructive: true,
        plan: async () => ({
            name: 'kick',
            members: {player: owner.name},
            describe: () => h('p', {}, 'Their session ends, if they have one. They keep all their items, ',
                'and can log in again with a new ticket.'),
            done: () => ['Kicked ', foreign(owner.name), '.'],
        }),
    };
}

/**
 * @param {Api.Owner} owner a player
 * @returns {Change}
 */
export function erase(owner) {
    return {
        title: ['Erase ', foreign(owner.name)],
        verb: 'Erase for good',
        isDestructive: true,
        consent: 'I understand that this cannot be undone.',
        async plan(signal) {
            const player = {player: owner.name};
            const [inventory, {letters}] =
                await Promise.all([query('inspect', player, signal), query('letters', player, signal)]);
            const held = [...tally(stacksOf(inventory))].map(([item, count]) => ({item, count}));
            return {
                name: 'erase',
                members: player,
                revision: inventory.revision,
                describe: () => [
                    h('p', {}, 'The player is deleted, and their name is taken out of the ledger. ',
                        letters.length > 0 && `Their mailbox has ${plural(letters.length, 'letter')}: ` +
                            'those of players go back, and the rest are destroyed. ',
                        held.length ? 'All that they have is destroyed:' : 'They have no items.'),
                    unfolding(held, 6, unitsLine),
                ],
                done() {
                    go(addressOf('players'));
                    return ['Erased ', foreign(owner.name), '.'];
                },
            };
        },
    };
}
