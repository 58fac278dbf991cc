// What a caller can get wrong, and what must not leak.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {setImmediate as settled} from 'node:timers/promises';
import {setFlagsFromString} from 'node:v8';
import {runInNewContext} from 'node:vm';
import {CofferError, createClient, devSecret, makeTicket, readTicket} from 'coffer-client';
import {CATALOG, Stage, nextEvent, ok, until} from './stage.js';

const stage = new Stage(CATALOG);
const ann = {player: 'ann'};

test('a bad argument is a TypeError that names it, and leaves no option behind', async context => {
    const game = await stage.game(context);
    const dry = {dryRun: true};
    const slips = [
        [() => game.add(ann, 'wood', 1.5, dry), /add: count must be a safe integer/],
        [() => game.add(ann, 'wood', '1', dry), /count/],
        [() => game.add(ann, 'wood', 2 ** 53, dry), /count/],
        [() => game.add(ann, 'wood', 2n ** 64n + 1n, dry), /count/],
        [() => game.add(ann, 'wood\0', 1, dry), /item must have no NUL/],
        [() => game.add({player: 'a\ud800'}, 'wood', 1, dry), /owner.player must have .* no lone surrogate/],
        [() => game.add('ann', 'wood', 1, dry), /owner must be an object/],
        [() => game.add({player: 'ann', chest: 'box'}, 'wood', 1, dry), /owner must be {player/],
        [() => game.add(ann, 'wood', 1, {Key: 'once'}), /options has "Key"/],
        [() => game.add(ann, 'wood', 1, {...dry, tags: new Map([['kills', 1]])}), /tags must be an object/],
        [() => game.add(ann, 'wood', 1, {...dry, data: {speed: NaN}}), /finite/],
        [() => game.add(ann, 'wood', 1, {...dry, data: ['\u00001']}), /NUL/],
        [() => game.add(ann, 'wood', 1, {...dry, note: [1]}), /Uint8Array/],
        [() => game.addTo(ann, 'wood', 1, 'toString', dry), /excess must be one of: left, /],
        [() => game.clear({...ann, serail: 1}), /has "serail"/],
        [() => game.clear({...ann, serial: undefined}), /serial must be/],
        [() => game.clear({...ann, container: undefined}), /container must be/],
        [() => game.setSlot(ann, 'main', 0, undefined, 1), /item is missing/],
        [() => game.add(ann, 'wood', 1, {...dry, data: {runes: new Set([1])}}), /no Map or Set/],
        [() => game.click({contianer: 'equipment', index: 0}), /has "contianer"/],
        [() => game.click(null), /slot must be an object/],
        [() => game.drag([0, undefined]), /slots must be an object/],
        [() => game.batch(steps => steps.add(ann, 'wood', NaN)), /count/],
        [() => game.batch(async steps => steps.add(ann, 'wood', 1)), /must not be async/],
        [() => game.on('use', () => {}), /no event called use/],
    ];
    for (const [slip, message] of slips) {
        assert.throws(slip, {name: 'TypeError', message});
    }
    await ok(game.add(ann, 'wood', 1));
    assert.equal((await ok(game.supply('wood'))).value, 1);
    const {reason, text} = await game.add(ann, 'wood', -1);
    assert.deepEqual([reason, text.split(' ')[0]], ['out_of_range', 'count']);
});

test('tickets are made and read, and no error shows one', async () => {
    const ticket = await makeTicket({secret: await devSecret(), name: 'zoë', role: 'creative_player'});
    assert.deepEqual(await readTicket(ticket), {name: 'zoë', role: 'creative_player'});
    await assert.rejects(makeTicket({secret: 'any', name: ''}), {reason: 'bad_name'});
    await assert.rejects(readTicket(`${ticket}=`), {reason: 'bad_ticket', message: /signature/});
    const client = await createClient();
    assert.throws(() => client.connect(stage.socket, `${ticket}\0`), ({message}) => !message.includes(ticket));
});

test('a login that fails says why, and may be ignored', async () => {
    const client = await createClient({timeoutMs: 60000});
    const ticket = await makeTicket({secret: 'not the secret of this server', name: 'ann'});
    const logins = [
        [stage.socket, ticket, 'bad_proof'], [stage.socket, 'no ticket', 'bad_ticket'],
        ['127.0.0.1:7777', ticket, 'bad_address'], ['ws://[', ticket, 'bad_address'],
    ];
    for (const [url, given, reason] of logins) {
        await assert.rejects(client.connect(url, given), error => error instanceof CofferError &&
            error.reason === reason && client.getSnapshot().trouble.reason === reason);
        client.connect(url, given); // an unhandled rejection would fail the test
        await until('the end', () => client.getSnapshot().state === 'offline');
        await settled();
    }
    assert.equal((await client.click(0)).reason, 'not_connected');
});

test('a listener may throw, disconnect or connect, and the others still hear', async context => {
    const client = await stage.join(context, 'restless');
    const thrown = [];
    const {queueMicrotask} = globalThis;
    context.mock.method(globalThis, 'queueMicrotask', task => queueMicrotask(() => {
        try {
            task();
        } catch (error) {
            thrown.push(error.message);
        }
    }));
    client.on('item_added', () => assert.fail('a slip in the game'));
    client.on('item_added', () => client.disconnect());
    const login = new Promise(resolve => {
        const stop = client.on('ended', () => {
            stop();
            resolve(client.connect(stage.socket, stage.ticket('other', 'player')));
        });
    });
    await stage.must('add', {player: 'restless', item: 'gold', count: 1});
    await login;
    assert.deepEqual([thrown, client.getSnapshot().own.name], [['a slip in the game'], 'other']);
});

const RETRIES = {
    'a request': client => client.open('box'),
    'a login with no ticket': client => client.connect(stage.socket, 'no ticket'),
    'a login at no address': (client, ticket) => client.connect('ws://[', ticket),
};
for (const [what, retry] of Object.entries(RETRIES)) {
    test(`a subscriber that keeps trying ${what} while offline does not freeze the page`, async () => {
        const FROZEN = 2000;
        const client = await createClient();
        const ticket = stage.ticket('ann', 'player');
        let tries = 0;
        const stop = client.subscribe(({state, pending}) => {
            if (state === 'offline' && !pending && ++tries < FROZEN) {
                retry(client, ticket);
            }
        });
        await settled();
        stop();
        assert.ok(tries > 1 && tries < FROZEN, `${tries} tries`);
    });
}

test('a call that changes nothing brings no new snapshot', async () => {
    const client = await createClient();
    const snapshot = client.getSnapshot();
    client.reconnect();
    client.setTicket('no ticket');
    await client.disconnect();
    assert.equal(client.getSnapshot(), snapshot);
});

test('any integer may be a bigint', async context => {
    const client = await stage.join(context, 'wide', {timeoutMs: 60000n});
    await stage.must('add', {player: 'wide', item: 'gold', count: 1});
    await ok(client.move(0n, 1n));
    assert.equal(client.getSnapshot().own.containers.main.slots[1].stack.count, 1);
});

test('a new login ends the one before, and is not ended by it', async context => {
    const client = await stage.join(context, 'first');
    const unanswered = client.sync();
    const second = client.connect(stage.socket, stage.ticket('second', 'player'));
    await client.connect(stage.socket, stage.ticket('third', 'player'));
    await assert.rejects(second, {reason: 'logged_out'});
    const {own, trouble} = client.getSnapshot();
    assert.deepEqual([(await unanswered).reason, own.name, trouble], ['outcome_unknown', 'third', null]);
});

test('the memory does not grow with use, and goes with its client', async context => {
    const {instantiate} = WebAssembly;
    let exports;
    WebAssembly.instantiate = async (...given) => {
        const instance = await instantiate(...given);
        exports = new WeakRef(instance.exports);
        return instance;
    };
    const ticket = stage.ticket('zone', 'game');
    let game = await createClient().finally(() => Object.assign(WebAssembly, {instantiate}));
    context.after(() => game?.disconnect());
    await game.connect(stage.socket, ticket);
    const {value: handle} = await ok(game.follow({player: 'ann'}));
    game.on('item_added', () => game.inventory(handle));
    const data = {padding: 'x'.repeat(4000)};
    async function use(rounds) {
        for (let round = 0; round < rounds; round++) {
            assert.throws(() => game.add(ann, 'sword', 0.5, {data}));
            await Promise.all([game.add(ann, 'sword', 1, {data}), game.inspect(ann), game.remove(ann, 'sword', 1)]);
        }
        game.reconnect();
        await nextEvent(game, 'connected');
        return exports.deref().memory.buffer.byteLength;
    }
    const warm = await use(100);
    assert.equal(await use(300), warm);

    const memory = new WeakRef(exports.deref().memory);
    await game.disconnect();
    game = null;
    setFlagsFromString('--expose-gc');
    await until('the memory to be collected', () => {
        runInNewContext('gc')();
        return !memory.deref();
    });
});
