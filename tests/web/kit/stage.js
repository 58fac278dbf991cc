// A real cofferd for one file of tests, and clients of it that leave when their test ends.
import assert from 'node:assert/strict';
import {mkdtempSync} from 'node:fs';
import {after, before} from 'node:test';
import {createClient, devSecret, makeTicket} from 'coffer-client';
import {until} from '../../console/processes.js';
import {World} from '../../console/world.js';

export {until};

export class Stage extends World {
    constructor(catalog, options) {
        process.chdir(mkdtempSync('stage-'));
        super('data', catalog, options);
        before(() => this.start());
        after(() => this.stop('SIGKILL'));
    }

    get socket() {
        return `${this.url.replace('http', 'ws')}/v1/socket`;
    }

    async join(context, name, {role, url = this.socket, ...options} = {}) {
        const client = await createClient(options);
        context.after(() => void client.disconnect());
        await client.connect(url, await makeTicket({secret: await devSecret(), name, role}));
        return client;
    }

    game(context) {
        return this.join(context, 'zone', {role: 'game'});
    }
}

/** Returns the answer, which must be no refusal. */
export async function ok(request) {
    const answer = await request;
    assert.equal(answer.reason, 'ok', answer.text);
    return answer;
}

export function nextEvent(client, name) {
    return new Promise(resolve => {
        const stop = client.on(name, event => {
            stop();
            resolve(event);
        });
    });
}

export const CATALOG = {
    items: [
        {key: 'wood', name: 'Wood', type: 'material', max_stack: 99, weight: 0.5},
        {key: 'plank', max_stack: 99},
        {key: 'gold', max_stack: 1000000},
        {key: 'potion', max_stack: 5, can_use: true, data: {heal: 25}},
        {key: 'sword', equip: 'weapon', size: [1, 2], tags: {durability: 100}, max_tags: {durability: 100}},
        {key: 'pouch', opens: {slots: 2}},
    ],
    recipes: [{key: 'planks', inputs: {wood: 1}, outputs: {plank: 4}}],
    combines: [{apply: 'plank', to: 'sword', raises: 'durability', up_to: 100}],
    shops: [{key: 'smith', sells: [{item: 'sword', price: {gold: 30}}], buys: [{item: 'wood', price: {gold: 2}}]}],
    layouts: [
        {key: 'default', containers: [{key: 'main', slots: 8}, {key: 'equipment', slots: ['weapon']}],
            belt: {slots: 2}},
        {key: 'case', containers: [
            {key: 'main', grid: [3, 2]}, {key: 'loot', categories: ['material']},
            {key: 'bags', slots: 1, holds_bags: true},
        ]},
    ],
};
