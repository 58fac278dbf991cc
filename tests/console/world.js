// A cofferd in the present folder, and the ways to reach it other than the console.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {openSync, readFileSync, writeFileSync} from 'node:fs';
import {start, until} from './processes.js';

const BATCH_STEPS = 128;

export const MARKUP = '<img src=x onerror=alert(1)>';

/**
 * The sample with every shape of container, and a default layout that has a hotbar, gear and bags. It also
 * gains slow and quick crafts and food, letters that return at once, a shop that restocks, and loot that is
 * sure, absent or very rare.
 */
export function sampleCatalog() {
    const catalog = JSON.parse(readFileSync(new URL('../../server/sample/layouts.json', import.meta.url)));
    catalog.layouts.push({
        key: 'default',
        containers: [
            {key: 'main', slots: 30},
            {key: 'equipment', slots: ['weapon', 'head', 'body', 'left_ring']},
            {key: 'bags', slots: 2, holds_bags: true},
        ],
        hotbar: {slots: 10},
    }, {key: 'tiny', containers: [{key: 'main', slots: 2}]});
    catalog.recipes.push({key: 'brew', name: `Brew ${MARKUP}`, any: {herb: 2}, any_tools: {weapon: 1},
        outputs: {potion: 1}, seconds: 1000});
    catalog.recipes.push({key: 'grind', inputs: {red_herb: 1}, outputs: {herb_mix: 1}, seconds: 1});
    catalog.recipes.find(recipe => recipe.key === 'smelt').seconds = 1000;
    catalog.items.find(item => item.key === 'meat').spoils_after = 60000;
    catalog.items.push({key: 'snow', spoils_after: 1});
    catalog.letters = [{from: 'player', seconds: 1}];
    catalog.shops = [{key: 'smith', restock_seconds: 1000000, sells: [{item: 'sword', price: {gold: 30}, stock: 5}],
        buys: [{item: 'ore', price: {gold: 2}, stock: 0, restock_seconds: 0}]}];
    catalog.loot_tables.push(
        {key: MARKUP, entries: [{item: 'sword', count: 3}]},
        {key: 'dud', entries: [{weight: 1}]},
        {key: 'rare', entries: [{item: 'ring'}, {weight: 1000000}]},
        {key: 'rarer', entries: [{table: 'rare'}, {weight: 1000000}]},
        {key: 'boss', rolls: [0, 3], entries: [{table: 'wolf', count: [0, 2], weight: 2}, {table: 'rarer'},
            {item: 'gold', count: [0, 3], always: true}, {item: 'ore', count: [0, 1], weight: 5}]});
    return catalog;
}

export class World {
    #listen = '127.0.0.1:0';
    #web = '127.0.0.1:0';
    #options;

    /** The options are further ones for cofferd. */
    constructor(data, catalog, options = []) {
        this.data = data;
        this.#options = options;
        this.writeCatalog(catalog);
    }

    writeCatalog(catalog) {
        writeFileSync('catalog.json', JSON.stringify(catalog));
    }

    /** A restart keeps the ports. */
    async start() {
        const args = ['serve', '--dev', '--data', this.data, '--catalog', 'catalog.json',
            '--listen', this.#listen, '--web', this.#web, ...this.#options];
        this.server = start('cofferd', args, ['ignore', 'ignore', openSync('server.log', 'w')]);
        const log = () => readFileSync('server.log', 'utf8');
        [, this.#listen] = await until('cofferd to listen', () => /listening on ([\d.:]+)/.exec(log()));
        [, this.#web] = /WebSocket at ws:\/\/([\d.:]+)/.exec(log());
        this.url = `http://${this.#web}`;
        this.gameTicket = this.ticket('tester', 'game');
    }

    async stop(signal) {
        this.server.kill(signal);
        await this.server.ended;
    }

    ticket(name, role, seconds = 3600) {
        const args = ['ticket', name, '--role', role, '--expires-in', String(seconds), '--dev'];
        return execFileSync('coffer', args, {encoding: 'utf8'}).trim();
    }

    link(name, role) {
        return `${this.url}/#ticket=${this.ticket(name, role)}`;
    }

    /** Starts `coffer`. Its `said` is what it has printed so far. */
    launch(...args) {
        const child = start('coffer', [...args, '--dev', '--server', this.#listen], 'pipe');
        child.said = '';
        for (const stream of [child.stdout, child.stderr]) {
            stream.on('data', text => {
                child.said += text;
            });
        }
        return child;
    }

    /** Plays a scenario with real clients. Its expectations must hold. */
    async play(scenario) {
        writeFileSync('play.coffer', scenario);
        const child = this.launch('run', 'play.coffer');
        assert.equal(await child.ended, 0, child.said);
    }

    /** Returns the answer or the problem. */
    async ask(name, members) {
        const response = await fetch(`${this.url}/v1/${name}`, {
            method: 'POST',
            headers: {Authorization: `Bearer ${this.gameTicket}`, 'Content-Type': 'application/json'},
            body: JSON.stringify(members),
        });
        return response.json();
    }

    async must(name, members) {
        const answer = await this.ask(name, members);
        assert.equal(answer.reason, undefined, JSON.stringify(answer));
        return answer;
    }

    async inBatches(steps) {
        for (let first = 0; first < steps.length; first += BATCH_STEPS) {
            await this.must('batch', {steps: steps.slice(first, first + BATCH_STEPS)});
        }
    }

    /** The owner is such as {player: 'ann'}. */
    async count(owner, item) {
        const {slots} = await this.must('inspect', owner);
        return slots.filter(stack => stack.item === item).reduce((sum, stack) => sum + stack.count, 0);
    }

    /** Oldest first. */
    async records(filter) {
        const records = [];
        let after;
        do {
            const page = await this.must('history', {...filter, after});
            records.push(...page.records);
            after = page.next;
        } while (after);
        return records;
    }
}
